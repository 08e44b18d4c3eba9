"""Installs the pinned versions of the peers, unless they are there already."""

import sys
from pathlib import Path

from machine import output_of, system_python

CRATES = {"stressed": "1.1.2", "quicktest": "1.0.10"}
OJ_VERSION = "11.5.1"


def install_peers(peers: Path) -> None:
    for name, version in CRATES.items():
        if not has_crate(peers, name, version):
            print(f"installing {name} {version}", file=sys.stderr)
            output_of("cargo", "install", "--root", peers, "--version", version, name)
    venv = peers / "venv"
    if not has_oj(venv):
        print(f"installing online-judge-tools {OJ_VERSION}", file=sys.stderr)
        output_of(system_python(), "-m", "venv", venv)
        # It imports distutils, which only setuptools provides since Python 3.12.
        output_of(venv / "bin/pip", "install", f"online-judge-tools=={OJ_VERSION}", "setuptools")


def has_crate(peers: Path, name: str, version: str) -> bool:
    record = peers / ".crates.toml"
    is_recorded = record.exists() and f'"{name} {version} ' in record.read_text()
    return is_recorded and (peers / "bin" / name).exists()


def has_oj(venv: Path) -> bool:
    records = venv.glob(f"lib/*/site-packages/online_judge_tools-{OJ_VERSION}.dist-info")
    return any(records) and (venv / "bin/oj").exists()
