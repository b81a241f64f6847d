"""Compile every module that has a .pxd file beside it. The rest is in pyproject.toml."""

import os
import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# A checked build raises IndexError where the normal one would read past an array.
CHECKED = os.environ.get("WORDGRID_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build/fast"
RUNTIME = "wordgrid._cython"  # Cython's support code, compiled once for all the modules

# Fused multiply-adds round differently, and would make results depend on the machine.
flags = ["-g0", "-O1" if CHECKED else "-O3", "-ffp-contract=off"]
if platform.machine() == "x86_64":
    flags.append("-mpopcnt")

kernels = [
    Extension(
        ".".join(header.with_suffix("").parts[1:]),
        [str(header.with_suffix(".py"))],
        extra_compile_args=flags,
    )
    for header in sorted(Path("src").rglob("*.pxd"))
    if header.with_suffix(".py").exists()
]
runtime = Extension(RUNTIME, [f"{BUILD}/_cython.c"], extra_compile_args=flags)
Path(BUILD).mkdir(parents=True, exist_ok=True)

setup(
    options={"build": {"build_base": BUILD}, "build_ext": {"parallel": os.cpu_count()}},
    ext_modules=cythonize(
        [*kernels, runtime],
        build_dir=BUILD,
        include_path=["src"],
        shared_utility_qualified_name=RUNTIME,
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "infer_types": True,
            "auto_pickle": False,
            "cdivision": True,
            "wraparound": False,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
        },
    ),
)
