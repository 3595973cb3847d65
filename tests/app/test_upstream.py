"""Each private name in `upstream` still does what we rely on, and no other module has one."""

import ast
import inspect
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from ipykernel import ipkernel
from jupyter_client.manager import KernelManager
from voila.app import Voila

from folkwidgets.app import server
from folkwidgets.app.server import upstream

JUPYTER = ("voila", "ipykernel", "jupyter_client", "jupyter_server")
MODULES = [
    import_module(each.name)
    for each in pkgutil.iter_modules(server.__path__, f"{server.__name__}.")
    if each.name != upstream.__name__
]


def test_voila_still_chooses_the_loop_in_a_method_of_no_arguments():
    assert list(inspect.signature(Voila._init_asyncio_patch).parameters) == ["self"]
    assert "WindowsSelectorEventLoopPolicy" in inspect.getsource(Voila._init_asyncio_patch)


def test_a_kernel_manager_still_awaits_the_step_before_a_launch():
    step = KernelManager._async_pre_start_kernel
    assert inspect.iscoroutinefunction(step)
    assert "await self._async_pre_start_kernel(**kw)" in inspect.getsource(KernelManager._async_start_kernel)
    assert "if self.provisioner is None" in inspect.getsource(step)


def test_ipykernel_still_lists_the_modules_through_its_own_sys():
    assert "sys.modules" in inspect.getsource(ipkernel.IPythonKernel.__init__)
    with upstream.modules_hidden():
        assert (ipkernel.sys.modules, ipkernel.sys.path) == ({}, sys.path)
    assert ipkernel.sys is sys


def test_jsonschema_still_does_without_the_parser_that_is_slow_to_import():
    code = "import sys; sys.modules['rfc3987_syntax'] = None; import jsonschema; assert 'lark' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def test_no_other_module_overrides_a_private_method():
    ours = [each for module in MODULES for each in vars(module).values() if inspect.isclass(each)]
    overridden = {
        f"{each.__name__}.{name}"
        for each in ours
        if each.__module__.startswith("folkwidgets")
        for name, member in vars(each).items()
        for base in each.__mro__
        if base.__module__.startswith(JUPYTER) and is_private(name) and callable(member) and name in vars(base)
    }
    assert overridden == set()


def test_no_other_module_reads_another_object_s_private_name():
    found = {
        f"{module.__name__}: {ast.unparse(node)}"
        for module in MODULES
        for node in ast.walk(ast.parse(Path(module.__file__).read_bytes()))
        if isinstance(node, ast.Attribute) and is_private(node.attr) and node.attr not in ("_exit", "_asdict")
        if ast.unparse(node.value) not in ("self", "cls", "super()")
    }
    assert found == set()
