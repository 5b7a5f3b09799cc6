from sparselimits.plots.gallery import figure as figure
from sparselimits.plots.gallery import table as table
