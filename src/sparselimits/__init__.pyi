from sparselimits.by_name import figure as figure
from sparselimits.by_name import table as table
from sparselimits.own_study import study as study
from sparselimits.pipeline.storage.locations import SNAKEFILE as SNAKEFILE

__version__: str
