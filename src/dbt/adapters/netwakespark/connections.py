"""The profile's fields, and connections to the shared SparkSession."""

from dataclasses import dataclass
from typing import Any

from dbt.adapters.contracts.connection import Connection, ConnectionState
from dbt.adapters.netwakespark import session
from dbt.adapters.spark import session as stock
from dbt.adapters.spark.connections import (
    SparkConnectionManager,
    SparkConnectionMethod,
    SparkCredentials,
)
from dbt_common.exceptions import DbtRuntimeError
from pyspark.errors import PySparkException


@dataclass
class NetwakeSparkCredentials(SparkCredentials):
    master: str = "local[*]"
    warehouse: str = "spark-warehouse"

    def __post_init__(self) -> None:
        self.method, self.host = SparkConnectionMethod.SESSION, self.master
        super().__post_init__()

    @property
    def type(self) -> str:
        return "netwakespark"

    def _connection_keys(self) -> tuple[str, ...]:
        return "master", "warehouse", "schema"


class _Cursor(stock.Cursor):
    def execute(self, sql: str, *parameters: Any) -> None:
        try:
            self._df = session.current().sql(sql, args=list(parameters) or None)
        except PySparkException as error:
            # dbt-spark looks for this type, as when it lists a schema that is not there yet.
            raise DbtRuntimeError(str(error)) from error


class _Handle(stock.SessionConnectionWrapper):
    """Binds a seed's values as parameters; dbt-spark pastes them in unescaped."""

    def cursor(self) -> _Handle:
        self._cursor = _Cursor()
        return self

    def cancel(self) -> None:
        """On Ctrl-C. dbt-spark would wait for the queries to end."""
        session.current().sparkContext.cancelAllJobs()

    @classmethod
    def _fix_binding(cls, value: Any) -> Any:
        return None if value is None else str(value)


class NetwakeSparkConnectionManager(SparkConnectionManager):
    TYPE = "netwakespark"

    @classmethod
    def open(cls, connection: Connection) -> Connection:
        profile: Any = connection.credentials
        session.start(profile.master, profile.warehouse, profile.server_side_parameters)
        connection.handle = _Handle(stock.Connection())
        connection.state = ConnectionState.OPEN  # type: ignore[assignment]
        return connection
