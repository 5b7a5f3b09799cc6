from sparselimits.notebook import study as study
from sparselimits.plots.gallery import figure as figure
from sparselimits.plots.gallery import table as table
from sparselimits.storage.locations import SNAKEFILE as SNAKEFILE

__version__: str
