"""The watcher as a process of its own, for Windows, which has no resident. A prompt starts it."""

import os
import sys
import time

from pacekeeper.hosts.agents import options, presence
from pacekeeper.hosts.desk.watcher import Watcher

if __name__ == "__main__":
    with presence.lock_watcher() as is_only_one:
        if is_only_one:
            chosen = options.parse(sys.argv[2:], sys.argv[1], os.environ)
            presence.SEATS.append(presence.Seat(chosen, "", time.time()))
            Watcher().run(for_ever=False)
