"""Importing this registers `tilefall/SameGame-v0` and `tilefall/Mayan-v0` with Gymnasium.

Make them with `gymnasium.make` or `gymnasium.make_vec`. The modules in here are private.
"""

from tilefall.errors import MissingExtraError

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise MissingExtraError("tilefall.env", "gym") from None

__all__: list[str] = []

for _name in "SameGame", "Mayan":
    gymnasium.register(
        f"tilefall/{_name}-v0",
        entry_point=f"tilefall.env.environments:{_name}Env",
        vector_entry_point=f"tilefall.env.environments:{_name}VectorEnv",
    )
