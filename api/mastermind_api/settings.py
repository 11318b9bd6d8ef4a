"""Settings, from environment variables named `MASTERMIND_…`."""

import ipaddress
import os
import re
from typing import Annotated

import limits
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from mastermind_api.errors import SetupError

_PREFIX = "MASTERMIND_"
# Kubernetes sets these in every pod, for each service whose name starts with "mastermind".
_SERVICE_LINK = re.compile(r"_(SERVICE_(HOST|PORT\w*)=|PORT_\d+_(TCP|UDP|SCTP)|PORT=\w+://)")


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


CommaSeparated = Annotated[list[str], NoDecode, BeforeValidator(_split)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, str_strip_whitespace=True, frozen=True)

    database_url: str = Field("sqlite:///mastermind.db", min_length=1, repr=False)
    cors_origins: CommaSeparated = Field(default=["*"])
    root_path: str = ""
    rate_limit: str = ""  # Empty is the default limit, from which loopback is exempt.
    rate_limit_exempt: CommaSeparated = Field(default=[])
    trusted_proxies: CommaSeparated = Field(default=["127.0.0.0/8", "::1"])
    published_port: str = ""
    admin_token: SecretStr = SecretStr("")
    access_log: bool = True
    max_streams: int = Field(4096, ge=4)

    @field_validator("cors_origins")
    @classmethod
    def _origins(cls, values: list[str]) -> list[str]:
        origins = [value.rstrip("/").lower() for value in values]
        for origin in origins:
            if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/*]+", origin):
                raise ValueError(f"{origin!r} is not * or an origin such as https://example.org")
        return origins

    @field_validator("root_path")
    @classmethod
    def _path(cls, value: str) -> str:
        path = f"/{value.strip('/')}".rstrip("/")
        if not re.fullmatch(r"(/[\w.~-]+)*", path, re.ASCII):
            raise ValueError("use a plain path such as /mastermind")
        return path

    @field_validator("rate_limit")
    @classmethod
    def _rate(cls, value: str) -> str:
        rate = value.lower()
        if rate in ("", "off"):
            return rate
        try:
            (limit,) = limits.parse_many(rate)
            if limit.amount > 0:
                return rate
        except ValueError:
            pass
        raise ValueError("use one rate such as 100/second or 600/minute, or off")

    @field_validator("trusted_proxies")
    @classmethod
    def _proxies(cls, values: list[str]) -> list[str]:
        return values if values == ["*"] else cls._networks(values)

    @field_validator("rate_limit_exempt")
    @classmethod
    def _networks(cls, values: list[str]) -> list[str]:
        return [str(ipaddress.ip_network(value, strict=False)) for value in values]

    @field_validator("published_port")
    @classmethod
    def _port(cls, value: str) -> str:
        if not re.fullmatch(r"((\S+:)?[0-9]+:[0-9]+(/tcp)?)?", value):
            raise ValueError("write it as Docker does, such as 127.0.0.1:8000:8000")
        return value

    @field_validator("admin_token")
    @classmethod
    def _token(cls, value: SecretStr) -> SecretStr:
        token = value.get_secret_value().strip()
        if not (token.isascii() and token.isprintable()):
            raise ValueError("use printable ASCII, as it is sent in a header")
        return SecretStr(token)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Pydantic's own text would echo the value, which may hold a password.
        faults = (
            f"{_PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise SetupError(f"Bad setting {'; '.join(faults)}.") from None


def unknown_settings() -> list[str]:
    """Variables that look like settings and are none: most likely misspelt."""
    known = {_PREFIX + name.upper() for name in Settings.model_fields}
    known.add("MASTERMIND_TOKEN")  # For the commands that call a server.
    others = (name for name in os.environ if name.startswith(_PREFIX) and name not in known)
    return sorted(name for name in others if not _SERVICE_LINK.search(f"{name}={os.environ[name]}"))
