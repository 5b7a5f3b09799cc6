from .images import read_images as read_images
from .numbers import read_columns as read_columns
from .numbers import read_matrix as read_matrix
from .numbers import read_samples as read_samples
