package patterns

import (
	"encoding/binary"
	"fmt"

	"github.com/voxlife/voxlife/world/space"
)

var vtiFormat = Format{
	Suffix:  ".vti",
	MinDims: 1, MaxDims: 3, MaxStates: maxStates,
	HasPosition: true,
	encode:      encodeVTI,
}

const vtiHead = `<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
 <ImageData WholeExtent="%s" Origin="%s" Spacing="1 1 1">
  <Piece Extent="%[1]s"><CellData Scalars="state">
   <DataArray type="UInt8" Name="state" format="appended" offset="0"/>
  </CellData></Piece>
 </ImageData>
 <AppendedData encoding="raw">_`

func encodeVTI(w *output, p *Pattern, limit int64) error {
	return encodeDense(w, p, limit, "\n </AppendedData>\n</VTKFile>\n", func(box space.Box) {
		size := box.Size()
		w.printf(vtiHead, fmt.Sprintf("0 %d 0 %d 0 %d", size[0], size[1], size[2]), box.Min.Join(3, " "))
		w.write(binary.LittleEndian.AppendUint64(nil, uint64(box.Volume())))
	})
}
