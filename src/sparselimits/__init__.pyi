from sparselimits.by_name import figure as figure
from sparselimits.by_name import table as table
from sparselimits.pipeline.storage.locations import SNAKEFILE as SNAKEFILE
from sparselimits.studies.running import study as study

__version__: str
