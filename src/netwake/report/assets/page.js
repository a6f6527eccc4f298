{
  const specs = JSON.parse(document.getElementById("specs").textContent);
  // The interpreter (ast) spares the page from allowing eval.
  const options = { mode: "vega-lite", renderer: "svg", actions: false, ast: true, logLevel: 1 };

  async function draw(element) {
    const datasets = { rows: JSON.parse(element.dataset.rows) };
    const spec = { ...specs[element.dataset.spec], datasets, width: element.clientWidth };
    const { view } = await window.vegaEmbed(element, spec, options);
    let width = spec.width;
    new ResizeObserver(() => {
      if (element.clientWidth && element.clientWidth !== width) {
        view.width((width = element.clientWidth)).runAsync();
      }
    }).observe(element);
    element.classList.add("drawn");
  }

  // A chart is drawn when it comes near the screen.
  const nearScreen = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        nearScreen.unobserve(target);
        draw(target);
      }
    },
    { rootMargin: "600px" },
  );
  const watch = (root) => root.querySelectorAll(".chart").forEach((c) => nearScreen.observe(c));

  // A panel is HTML that was escaped when the report was made, then gzipped.
  async function unpack(experiment) {
    const packed = experiment.dataset.panel;
    if (!packed || !experiment.open) return;
    delete experiment.dataset.panel;
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const panel = Object.assign(document.createElement("div"), { className: "panel" });
    panel.innerHTML = await new Response(stream).text();
    watch(experiment.appendChild(panel));
  }

  function openLinked() {
    const linked = document.getElementById(location.hash.slice(1));
    if (linked?.matches(".experiment")) linked.open = true;
  }

  for (const experiment of document.querySelectorAll(".experiment")) {
    experiment.addEventListener("toggle", () => unpack(experiment));
    unpack(experiment);
  }
  document.addEventListener("change", ({ target: menu }) => {
    const shown = menu.closest(".choice").querySelectorAll(":scope > .option");
    shown.forEach((option, index) => (option.hidden = index !== menu.selectedIndex));
  });
  addEventListener("hashchange", openLinked);
  openLinked();
  watch(document);
}
