from sparselimits.by_name import figure as figure
from sparselimits.by_name import table as table
from sparselimits.notebook import study as study
from sparselimits.pipeline.storage.locations import SNAKEFILE as SNAKEFILE

__version__: str
