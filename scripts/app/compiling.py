"""Compiling C for Pyodide with Zig's clang, which needs no Emscripten."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import ziglang

_ZIG = [sys.executable, "-m", "ziglang"]
_ZIG_LIBRARY = Path(ziglang.__file__).parent / "lib"
_PYODIDE_SETTINGS = "_sysconfigdata__emscripten_wasm32-emscripten.py"
# These are all of pyconfig.h that an extension module's C depends on.
_SETTINGS_PREFIXES = "SIZEOF_", "ALIGNOF_", "DOUBLE_IS_LITTLE"
_HEADERS = "ERRNO", "PTHREAD", "STDDEF", "STDLIB", "SYS_TYPES", "UNISTD", "WCHAR"
_FLAGS = [
    "--target=wasm32-unknown-emscripten",
    *("-O3", "-DNDEBUG", "-fPIC", "-fwrapv", "-msimd128", "-fvisibility=default"),
    # These are how arithmetic that counts on 64 bits shows.
    *("-Wno-everything", "-Werror=shift-count-overflow", "-Werror=constant-conversion"),
    "-ffp-contract=off",  # as in setup.py, so that a seed gives the same result everywhere
    # Emscripten's C library is musl, and Zig has musl's headers for WebAssembly under WASI's name.
    *("-nostdinc", "-D_GNU_SOURCE", "-D__wasi__"),
    f"-isystem{_ZIG_LIBRARY}/include",
    f"-isystem{_ZIG_LIBRARY}/libc/include/wasm-wasi-musl",
    f"-isystem{_ZIG_LIBRARY}/libc/include/generic-musl",
]


def write_python_headers(python: Path, standard_library: Path, folder: Path) -> None:
    """Those of a native `python` of Pyodide's version, with Pyodide's own settings."""
    asked = [python, "-c", "import sysconfig; print(sysconfig.get_path('include'))"]
    native = subprocess.run(asked, check=True, capture_output=True, text=True).stdout.strip()
    shutil.copytree(native, folder, dirs_exist_ok=True)
    names: dict[str, dict[str, object]] = {}
    exec(ZipFile(standard_library).read(_PYODIDE_SETTINGS), names)
    settings = {
        name: value
        for name, value in names["build_time_vars"].items()
        if name.startswith(_SETTINGS_PREFIXES) and value
    }
    settings |= {f"HAVE_{header}_H": 1 for header in _HEADERS} | {"HAVE_SSIZE_T": 1}
    lines = (f"#define {name} {value}\n" for name, value in settings.items())
    (folder / "pyconfig.h").write_text("".join(lines))


def compile_module(sources: Sequence[Path], flags: Sequence[str], module: Path) -> None:
    module.parent.mkdir(parents=True, exist_ok=True)
    objects = [module.with_name(f"{module.stem}-{source.stem}.o") for source in sources]
    for source, compiled in zip(sources, objects, strict=True):
        subprocess.run([*_ZIG, "clang", *_FLAGS, *flags, "-c", source, "-o", compiled], check=True)
    linking = "--experimental-pic", "-shared", "--unresolved-symbols=import-dynamic", "--strip-all"
    subprocess.run([*_ZIG, "wasm-ld", *linking, *objects, "-o", module], check=True)
    for compiled in objects:
        compiled.unlink()


def compile_kernels(project: Path, headers: Path, folder: Path) -> None:
    """Each of wordgrid's modules that has a .pxd file, unless its C is as it was."""
    # Whatever setup.py is asked, it first has Cython write the C.
    subprocess.run([sys.executable, "setup.py", "--quiet", "--name"], cwd=project, check=True)
    generated = project / "build/fast"
    sources = {Path("wordgrid/_cython"): next(generated.rglob("_cython.c"))}
    for header in (project / "src").rglob("*.pxd"):
        name = header.relative_to(project / "src").with_suffix("")
        if header.with_suffix(".py").exists():
            sources[name] = generated / "src" / name.with_suffix(".c")
    newest_header = max(each.stat().st_mtime for each in (project / "src").rglob("*.h"))

    def compile_one(name: Path) -> None:
        module = folder / name.with_suffix(".so")
        changed = max(sources[name].stat().st_mtime, newest_header)
        if not module.exists() or module.stat().st_mtime < changed:
            includes = headers, project / "src", project / "src" / name.parent
            compile_module([sources[name]], [f"-I{each}" for each in includes], module)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, sources))
