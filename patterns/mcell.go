package patterns

import "errors"

var mcellFormat = Format{
	Suffix:  ".mcl",
	readers: []reader{{evidence: bySignature, matches: startsWith("#MCell")}},
	refusal: errors.New("this is an MCell file, which Voxlife does not read; Golly can save it as RLE"),
}
