"""`sparselimits.study` has moved above the settings that it loads."""

from sparselimits.notebook import study as study
