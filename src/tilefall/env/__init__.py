"""Importing this registers a Gymnasium environment for each family, such as `tilefall/Mayan-v0`.

Make them with `gymnasium.make` or `gymnasium.make_vec`. The modules in here are private.
"""

from tilefall.core.registry import RULE_SETS
from tilefall.errors import MissingExtraError

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise MissingExtraError("tilefall.env", "gym") from None

__all__: list[str] = []

_class_names = {rules.family: type(rules).__name__ for rules in RULE_SETS.values()}
for _family, _name in _class_names.items():
    gymnasium.register(
        f"tilefall/{_name}-v0",
        entry_point="tilefall.env.environments:Single",
        vector_entry_point="tilefall.env.environments:Vector",
        kwargs={"family": _family},
    )
