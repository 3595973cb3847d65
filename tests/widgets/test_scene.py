import json

from hypothesis import given
from hypothesis import strategies as st

from folkwidgets.widgets import scene
from folkwidgets.widgets.scene import el
from tests.widgets.screen import children, merge


def branches(inner):
    keyed = st.dictionaries(st.sampled_from("abc12"), inner, max_size=4)
    return st.builds(
        lambda found, title: el("ul", [keyed_as(key, node) for key, node in found.items()], title=title),
        keyed,
        st.sampled_from([None, "x"]),
    )


def keyed_as(key, node):
    node.key = key
    return node


nodes = st.recursive(
    st.builds(el, st.sampled_from(["p", ".box"]), st.sampled_from(["", "x", "y"])), branches, max_leaves=8
)


def outline(tree):
    return [(key, outline(child)) for key, child in children(tree).items()]


@given(nodes, nodes)
def test_a_patch_turns_one_tree_into_the_other_in_order(old, new):
    old, new = scene.tree(old), scene.tree(new)
    patched = merge(old, json.loads(json.dumps(scene.patch(old, new))))
    assert patched == new
    assert outline(patched) == outline(new)


def test_nothing_hidden_or_disabled_is_on_offer():
    def offer(name, **attributes):
        return el("button", data_do=name, on=print, **attributes)

    page = el("div", offer("a"), offer("b", disabled=True), el("div", offer("c"), hidden=True))
    assert list(dict(scene.commands(page))) == ["a"]
