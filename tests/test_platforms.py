"""What other systems and programs need, as far as it can be tested on this one."""

import csv
import io
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from rig import scenario_data
from tiltdodge import InputError, simulate
from tiltdodge.analysis import workers
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.render.spreadsheets import simulation_csv
from tiltdodge.table.database import address_of
from tiltdodge.web.kit.frame import WEB, portable


def test_sqlite_is_given_no_host_for_a_file_on_a_network_drive():
    address = address_of(PureWindowsPath(r"\\nas\games\a #1.fight"))
    assert address == "file:////nas/games/a%20%231.fight?mode=rw"
    assert address_of(PureWindowsPath(r"C:\a.fight")) == "file:///C:/a.fight?mode=rw"
    with pytest.raises(sqlite3.OperationalError, match="unable to open"):
        closing(sqlite3.connect(address, uri=True))


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(workers, "sys", type("Windows", (), {"platform": "win32"}))
    with workers.hire(200) as hired:
        assert hired.width == 61


def test_a_csv_with_accents_tells_excel_its_encoding():
    def written(**units):
        return simulation_csv(simulate(read_scenario(scenario_data(**units)), 2, 1, 1)).encode()

    assert written().startswith(b"figure,")
    assert written(zoë={}).startswith(b"\xef\xbb\xbffigure,")
    rows = csv.DictReader(io.StringIO(written(zoë={}).decode("utf-8-sig")))
    assert "Zoë" in {row["unit"] for row in rows}


def test_no_color_needs_a_browser_that_knows_light_dark():
    assert portable("light-dark(#fff, rgb(0, 0, 1))") == (
        "var(--if-light, #fff) var(--if-dark, rgb(0, 0, 1))"
    )
    for sheet in Path(WEB).glob("*/*.css"):
        assert "light-dark(" not in portable(sheet.read_text("utf-8")), sheet


def test_a_cluster_without_tiltdodge_is_a_plain_error():
    class Cluster:
        def run_on_scheduler(self, function, package):
            return function(package)

        def run(self, function, package):
            return {"worker": function(f"no-{package}")}

    with pytest.raises(InputError, match=r"the Dask workers at .* must have tiltdodge"):
        workers.check_installed(Cluster(), "here")
