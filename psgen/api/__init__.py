"""The typed functions under the commands."""
