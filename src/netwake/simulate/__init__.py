"""A simulated social product whose true effects are known. docs/simulator.md describes it."""

from netwake.simulate.files import write, write_demo
from netwake.simulate.scenario import Scenario
from netwake.simulate.world import DEMO, World, simulate

__all__ = ["DEMO", "Scenario", "World", "simulate", "write", "write_demo"]
