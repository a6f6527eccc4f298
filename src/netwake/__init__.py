"""The statistics, graph measures and model fits behind the netwake dbt package."""

__version__ = "0.2.0"
