"""Jobs for the tests. Apart from them, as each worker would otherwise import all that they do."""

import os
import signal
import time

import psutil


def wait_for(path):
    while not path.exists():
        time.sleep(0.01)
    return "done"


def count_siblings():
    return len(psutil.Process().parent().children())


def die():
    os.kill(os.getpid(), signal.SIGKILL)
