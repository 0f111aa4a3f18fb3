"""Live tables. These are its parts, in the order that a message meets them.

consumer      one socket: it reads a message, and runs one of `commands` on the `database` thread
hub           this process's one subscription to the broadcasts that follow
open_rooms    the rooms that this process has sockets in, and the check for a lost broadcast
room_sockets  the sockets of this process that are watching one room
scene         one version of that room's table as everyone sees it, in fragments
viewer        what a socket knows of its own person: their wallet, tasks and notices
screen        what one socket has been shown, and so which fragments it must be sent
"""
