"""Runs the programs whose output the scripts read."""
import subprocess


def run(*command, text=None):
    """The output of a command that is given `text`. Raises if it fails."""
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
