"""Each experiment's verdict and panel."""

from netwake.report.experiments.experiment import read_experiments
from netwake.report.experiments.panels import panel
from netwake.report.experiments.verdicts import verdict

__all__ = ["panel", "read_experiments", "verdict"]
