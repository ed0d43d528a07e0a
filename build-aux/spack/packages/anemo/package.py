"""Untested. docs/installing.md tells how to use it."""

from pathlib import Path
from typing import Any

import spack.package as spack  # type: ignore


class Anemo(spack.Package):  # type: ignore
    """Tells where the time went in TornadoVM profiler logs. This builds anemo-cli, without GTK."""

    git = Path(__file__).resolve().parents[4].as_uri()

    spack.license("MIT")
    spack.version("main", branch="main")

    spack.variant("mpi", default=False, description="Share the reading of traces among ranks")
    spack.variant("otf2", default=True, description="Read MPI traces in OTF2")
    spack.variant("python", default=False, description="Build the Python module")

    spack.depends_on("c", type="build")
    spack.depends_on("gmake", type="build")
    spack.depends_on("meson@1:", type="build")
    spack.depends_on("ninja", type="build")
    spack.depends_on("pkgconfig", type="build")
    spack.depends_on("python@3.9:", type="build")
    spack.depends_on("gettext")
    spack.depends_on("glib@2.74:")
    spack.depends_on("json-glib")
    spack.depends_on("libarchive")
    spack.depends_on("sqlite@3.31:")
    spack.depends_on("cairo+ft+fc+png")
    spack.depends_on("pango")
    spack.depends_on("gsl")
    spack.depends_on("mpi", when="+mpi")
    spack.depends_on("otf2@3:", when="+otf2")
    spack.extends("python", when="+python")
    spack.depends_on("gobject-introspection", when="+python")
    spack.depends_on("py-pandas", type="run", when="+python")
    spack.depends_on("py-pygobject", type="run", when="+python")

    # Spack has no recipe for it.
    spack.resource(
        name="libcsv",
        url="https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/"
        "libcsv-3.0.3.tar.gz",
        sha256="d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4",
        placement="libcsv",
    )

    def install(self, spec: Any, prefix: Any) -> None:
        with spack.working_dir("libcsv"):
            spack.Executable("./configure")(f"--prefix={prefix}", "--disable-static")
            spack.Executable("make")("install")

        meson = spack.Executable("meson")
        libcsv = [f"-Dc_args=-I{prefix.include}", f"-Dc_link_args=-L{prefix.lib}"]
        options = [f"--prefix={prefix}", "--libdir=lib", "-Dgui=false", "-Dtests=false"]
        for name in ("mpi", "otf2", "python"):
            options.append(f"-D{name}={'enabled' if spec.satisfies(f'+{name}') else 'disabled'}")
        meson("setup", "_build", *options, *libcsv)
        meson("install", "-C", "_build")

    def setup_run_environment(self, env: Any) -> None:
        if self.spec.satisfies("+python"):
            env.prepend_path("GI_TYPELIB_PATH", self.prefix.lib.join("girepository-1.0"))
            env.prepend_path("LD_LIBRARY_PATH", self.prefix.lib)
