package patterns

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/voxlife/voxlife/world/space"
)

var (
	keyPair = regexp.MustCompile(`(\w+)\s*=\s*([^\s,]+(?:,\s*[-+\d]+)*)`)
	// headerPair matches a key and its value.
	// A rule may hold commas and spaces, so only the next key ends a value.
	headerPair = regexp.MustCompile(`(?i)([a-z]+)\s*=\s*(.*?)(?:$|[\s,;]+[a-z]+\s*=)`)
	headerSize = regexp.MustCompile(`^-?\d+`)
	// headerRemark matches a comment after the last value. Bare numbers may be the rule's, as in "Life (4555)".
	headerRemark = regexp.MustCompile(`\s+(?:#(.*)|\((.*[^\d,\s].*)\))$`)
	// headerCells matches cells that follow the last value, as in a pattern that was pasted as one line.
	headerCells = regexp.MustCompile(`(?:[^=\s]|==)\s+([\dbo.A-X]*[$!].*)$`)
	// ruleWithKeys matches a rule that has keys of its own, as in "rule = Lenia(R=13,T=10)".
	ruleWithKeys    = regexp.MustCompile(`(?i)\brule\s*=\s*(\w+\([^()]*=[^()]*\)(?::[^\s=]*)?)`)
	spaceAfterComma = regexp.MustCompile(`,\s+`)
)

// readPreamble takes a line from before the header.
func (p *Pattern) readPreamble(line string, corner *space.Point) error {
	switch {
	case hasPrefixFold(line, "#CXRLE"):
		return p.readExtension(line, corner)
	case strings.HasPrefix(line, "#r "), strings.HasPrefix(line, "#r\t"):
		p.Rule = strings.TrimSpace(line[3:])
	case line != "":
		p.readTagged(line)
	}
	return nil
}

// readExtension takes "#CXRLE Pos=-1,-1 Gen=5".
func (p *Pattern) readExtension(line string, corner *space.Point) (err error) {
	for _, pair := range keyPair.FindAllStringSubmatch(line, -1) {
		switch strings.ToLower(pair[1]) {
		case "pos":
			p.Placed = true
			*corner, err = parsePoint(strings.Split(pair[2], ","))
		case "gen":
			p.Generation, err = parseGeneration(pair[2])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readHeader takes "x = 3, y = 3, rule = B3/S23", which is the line that t last gave.
func (p *Pattern) readHeader(t *text, line string) error {
	if remark := headerRemark.FindStringSubmatch(line); remark != nil {
		p.addComment(strings.TrimSpace(remark[1] + remark[2]))
		line = strings.TrimSuffix(line, remark[0])
	}
	if cells := headerCells.FindStringSubmatch(line); cells != nil {
		t.unread(cells[1])
		line = strings.TrimSuffix(line, cells[1])
	}
	values := headerValues(line)
	if rule, ok := values["rule"]; ok {
		p.Rule = spaceAfterComma.ReplaceAllString(rule, ",")
		delete(values, "rule")
	}
	if err := p.takeSizes(values); err != nil {
		return err
	}
	if len(values) > 0 {
		unused := strings.Join(slices.Sorted(maps.Keys(values)), ", ")
		p.note("its header has keys that are neither sizes nor the rule, and are ignored: %s", brief(unused))
	}
	return nil
}

// headerValues returns the value of each key, whose name it puts in lower case.
func headerValues(line string) map[string]string {
	values := map[string]string{}
	if rule := ruleWithKeys.FindStringSubmatch(line); rule != nil {
		values["rule"] = strings.TrimRight(rule[1], ",;")
		line = strings.Replace(line, rule[0], "", 1)
	}
	for {
		match := headerPair.FindStringSubmatchIndex(line)
		if match == nil {
			return values
		}
		key, value := line[match[2]:match[3]], line[match[4]:match[5]]
		values[strings.ToLower(key)] = strings.TrimRight(value, spaces+",;")
		line = line[match[5]:]
	}
}

// takeSizes sets the size and the dimension, and deletes the keys that it used. An axis past z counts only
// after the one before it, since old programs wrote w, h and v for widths and offsets.
func (p *Pattern) takeSizes(values map[string]string) error {
	p.Dims = 1
	for axis, name := range strings.Split(space.AxisNames, "") {
		digits := headerSize.FindString(values[name])
		skipsAnAxis := axis > 2 && p.Dims < axis
		if digits == "" || skipsAnAxis {
			continue
		}
		size, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || size > space.MaxCoordinate {
			return errOutOfRange
		}
		p.Dims, p.Size[axis] = axis+1, size
		delete(values, name)
	}
	return nil
}
