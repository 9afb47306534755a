"""The scripts in `training/`."""
