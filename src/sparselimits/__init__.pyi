from sparselimits.plots.gallery import figure as figure
from sparselimits.plots.gallery import table as table
from sparselimits.storage.locations import SNAKEFILE as SNAKEFILE
from sparselimits.studies.notebook import study as study

__version__: str
