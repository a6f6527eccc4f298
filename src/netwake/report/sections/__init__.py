"""One section for each module other than experiments. A module with no data gives no cards."""

from netwake.report.parts import Section
from netwake.report.sections import adoption, attribution, inputs, network, retention
from netwake.report.source import Outputs

MAKERS = (
    attribution.section,
    network.diversity,
    network.ties,
    retention.section,
    adoption.section,
    inputs.section,
)


def build(outputs: Outputs) -> list[Section]:
    return [section for make in MAKERS if (section := make(outputs)).blocks]
