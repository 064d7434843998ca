"""WebAnno TSV 3, which INCEpTION imports and exports: a row for each token, and columns for each layer."""

from antecede.corpora.webanno.reader import read_webanno
from antecede.corpora.webanno.spelling import FORMAT_LINE
from antecede.corpora.webanno.writer import write_webanno

__all__ = ["FORMAT_LINE", "read_webanno", "write_webanno"]
