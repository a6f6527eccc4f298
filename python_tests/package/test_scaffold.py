import re
import tomllib

import pytest
from harness import PROJECT

from netwake import __version__
from netwake.cli import main
from netwake.engine import connect


def test_init_keeps_every_file_of_the_user(tmp_path, capsys):
    (tmp_path / "packages.yml").write_text("packages: []")
    main(["init", str(tmp_path)])
    assert (tmp_path / "packages.yml").read_text() == "packages: []"
    assert "Add `- local: vendor/netwake`" in capsys.readouterr().out

    model = "models/staging/stg_netwake__sessions.sql"
    (tmp_path / "vendor/netwake" / model).write_text("edited")
    main(["init", str(tmp_path)])
    assert (tmp_path / "vendor/netwake" / model).read_text() == "edited"

    main(["init", str(tmp_path), "--upgrade"])
    assert (tmp_path / "vendor/netwake" / model).read_text() == (PROJECT / model).read_text()
    assert (tmp_path / "vendor/netwake.old1" / model).read_text() == "edited"


def test_the_package_and_the_library_have_one_version():
    versions = re.findall(r'version: "([\d.]+)"', (PROJECT / "dbt_project.yml").read_text())
    wheel = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"]
    assert {*versions, wheel} == {__version__}


def test_another_version_of_the_library_is_refused():
    with pytest.raises(RuntimeError, match="pip install"):
        connect(None, "0.0.0")
