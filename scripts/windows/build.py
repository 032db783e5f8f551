"""Lays out the installed program, Windows's Python with Carioca in it, and packs it with NSIS.

`scripts/package windows` runs this, with the version of Python that is being packed.
"""

import compileall
import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distributions
from pathlib import Path
from py_compile import PycInvalidationMode

import pefile
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
ICONS = ROOT / "client/carioca_client/cli/icon"
MOST_BYTES = 25_000_000
PYTHON_NAME = f"python{sys.version_info.major}{sys.version_info.minor}"
UNUSED_LIBRARY = (
    *("ensurepip", "idlelib", "pydoc_data", "site-packages", "test", "tkinter", "turtle*", "venv"),
    "__pycache__",
)
UNUSED_EXTENSIONS = ("_test*", "*_test.pyd", "_tkinter.pyd", "instrumented", "*.ico")
UNUSED_IN_PACKAGES = ("bin", "share", "*/**/_tests", "*/test", "**/*.pyi", "**/*.pxd", "**/*.c")
PART_OF_WINDOWS_10 = ("api-ms-win-", "ucrtbase.dll")
LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")
# SQLite is in the public domain, and its package has no text.
NEEDS_NO_TEXT = ("blessing",)
FELT, SIDE_PICTURE = "#14663f", (164, 314)


def copy_python(python, stage):
    shutil.copytree(
        python / "DLLs", stage / "DLLs", ignore=shutil.ignore_patterns(*UNUSED_EXTENSIONS)
    )
    for name in ("python.exe", "pythonw.exe", "python3.dll"):
        shutil.copy(python / name, stage)
    # With this file Python ignores the registry, PYTHONHOME and PYTHONPATH, in its children too.
    search_path = [f"{PYTHON_NAME}.zip", "DLLs", "packages"]
    (stage / f"{PYTHON_NAME}._pth").write_text("\n".join(search_path))
    (stage / "carioca.cmd").write_text('@"%~dp0python.exe" -m carioca_client %*\r\n')


def zip_standard_library(python, stage):
    """One file for an antivirus to scan. It is left uncompressed, which NSIS packs smaller."""
    library = stage / "Lib"
    shutil.copytree(python / "Lib", library, ignore=shutil.ignore_patterns(*UNUSED_LIBRARY))
    compile_folder(library, stage, legacy=True)
    with zipfile.ZipFile(stage / f"{PYTHON_NAME}.zip", "w") as archive:
        for module in sorted(library.rglob("*.pyc")):
            archive.write(module, module.relative_to(library))
    shutil.rmtree(library)


def install_carioca(stage):
    packages = stage / "packages"
    uv = [sys.executable, "-m", "uv", "--quiet"]
    wheels = stage.with_name("wheel")
    subprocess.run([*uv, "build", "--wheel", "--out-dir", wheels, ROOT], check=True)
    for_windows = ["--python", sys.executable, "--python-platform", "x86_64-pc-windows-msvc"]
    install = ["pip", "install", "--only-binary=:all:", "--link-mode=copy", "--target", packages]
    subprocess.run([*uv, *install, *for_windows, *wheels.glob("*.whl")], check=True)
    # direct_url.json names the folder in which this was built.
    for pattern in (*UNUSED_IN_PACKAGES, "*.dist-info/direct_url.json"):
        for unused in list(packages.glob(pattern)):
            shutil.rmtree(unused) if unused.is_dir() else unused.unlink()
    compile_folder(packages, stage)


def compile_folder(folder, stage, legacy=False):
    # Installing changes the files' times, which would make ordinary bytecode look stale.
    mode = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(
        folder, quiet=1, force=True, legacy=legacy, stripdir=stage, invalidation_mode=mode
    ):
        sys.exit(f"Something in {folder} does not compile.")


def imported_by(binary):
    with pefile.PE(binary, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
        imports = getattr(image, "DIRECTORY_ENTRY_IMPORT", [])
        return [entry.dll.decode().lower() for entry in imports]


def copy_needed_dlls(python, stage):
    """Whatever the staged code imports goes beside python.exe, where Windows looks first."""
    offered = {
        dll.name.lower(): dll
        for folder in (python / "Library/bin", python)
        for dll in folder.glob("*.dll")
        if not dll.name.lower().startswith(PART_OF_WINDOWS_10)
    }
    unread = [path for path in stage.rglob("*") if path.suffix in (".exe", ".dll", ".pyd")]
    while unread:
        for name in imported_by(unread.pop()):
            if dll := offered.pop(name, None):
                unread.append(shutil.copy(dll, stage))


def bundled_parts(python, stage):
    """The name, version and licence files of everything in the stage."""
    binaries = {path.name for path in stage.iterdir() if path.suffix in (".dll", ".exe")}
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if binaries & {Path(file).name for file in package["files"]}:
            texts = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            if package["license"] not in NEEDS_NO_TEXT:
                yield package["name"], package["version"], [*filter(Path.is_file, texts)]
    for wheel in distributions(path=[str(stage / "packages")]):
        texts = [file.locate() for file in wheel.files if is_licence(file)]
        yield wheel.name, wheel.version, texts


def is_licence(file):
    """Newer wheels have a folder `licenses` in their `.dist-info`, and older ones loose files."""
    top, *below = file.parts
    return top.endswith(".dist-info") and below[0].upper().startswith(LICENCE_NAMES)


def copy_licences(python, stage):
    for name, version, texts in bundled_parts(python, stage):
        if not texts:
            sys.exit(f"{name} {version} comes with no licence to pass on.")
        folder = stage / "licenses" / f"{name}-{version}"
        folder.mkdir(parents=True)
        for text in texts:
            # Windows opens a file by its suffix, and two texts of one package may share a name.
            same_name = [other for other in texts if other.name == text.name]
            number = f"-{same_name.index(text) + 1}" if same_name[1:] else ""
            opens = text.suffix.lower() in (".txt", ".rtf", ".docx") and not number
            shutil.copy(text, folder / (text.name if opens else f"{text.name}{number}.txt"))


def draw_side_picture(path):
    picture = Image.new("RGB", SIDE_PICTURE, FELT)
    icon = Image.open(ICONS / "carioca.png").convert("RGBA").resize((144, 144))
    picture.paste(icon, (10, 70), icon)
    picture.save(path)
    return path


def pack(stage):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    installer = stage.with_name(f"Carioca-{version}-windows.exe")
    defined = {
        "VERSION": version,
        "STAGE": stage,
        "INSTALLER": installer,
        "ICON": shutil.copy(ICONS / "carioca.ico", stage),
        "SIDE_PICTURE": draw_side_picture(stage.with_name("side.bmp")),
    }
    flags = [f"-D{name}={value}" for name, value in defined.items()]
    script = Path(__file__).with_name("carioca.nsi")
    subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *flags, script], check=True)
    return installer


def main(python, stage):
    copy_python(python, stage)
    zip_standard_library(python, stage)
    install_carioca(stage)
    copy_needed_dlls(python, stage)
    copy_licences(python, stage)
    installer = pack(stage)
    size = installer.stat().st_size
    if size > MOST_BYTES:
        sys.exit(f"{installer} has {size:,} bytes, and the limit is {MOST_BYTES:,}.")
    dist = ROOT / "dist"
    dist.mkdir(exist_ok=True)
    for earlier in dist.glob("Carioca-*-windows.exe"):
        earlier.unlink()
    print(f"{shutil.move(installer, dist)}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
