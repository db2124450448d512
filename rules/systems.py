"""The game systems that a campaign may choose."""

from rules import custom, hitos, wod

SYSTEMS = {system.key: system for system in (wod.SYSTEM, hitos.SYSTEM, custom.SYSTEM)}
