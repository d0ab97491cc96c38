package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// These tests hold Voxlife against Golly 3.3's own program and files.

const (
	gollyPatterns = "/usr/share/golly/Patterns"
	gollyRules    = "/usr/share/golly/Rules/"
)

// algorithmFor returns the one of Golly's that runs a rule, as we print it, from a file.
func algorithmFor(rule, path string) string {
	name, _, _ := strings.Cut(rule, ":")
	switch {
	case exists(gollyRules + name + ".rule")():
		return "RuleLoader"
	case strings.HasPrefix(rule, "R"), strings.Contains(path, "Larger-than-Life/"):
		return "Larger than Life"
	case strings.Contains(rule, "/C"):
		return "Generations"
	case isMacrocell(path):
		return "HashLife"
	}
	return "QuickLife"
}

func isMacrocell(path string) bool { return strings.HasSuffix(strings.TrimSuffix(path, ".gz"), ".mc") }

// inGolly steps a file with bgolly to a generation, and returns the population.
func inGolly(t *testing.T, path, rule string, to int64, more ...string) string {
	t.Helper()
	args := []string{"-a", algorithmFor(rule, path), "-s", gollyRules, "-m", fmt.Sprint(to), "-i", "100"}
	out := execute(t, "bgolly", slices.Concat(args, more, []string{path})...)
	reports := regexp.MustCompile(`(?m)^[\d,]+: ([\d,]+)`).FindAllStringSubmatch(out, -1)
	return strings.ReplaceAll(reports[len(reports)-1][1], ",", "")
}

var gollyPatternName = regexp.MustCompile(`\.(rle|lif|mc|mcl)(\.gz)?$`)

func TestGollysPatternsLoadAndAgree(t *testing.T) {
	skipIfShort(t)
	needs(t, "bgolly")
	var paths []string
	must(0, filepath.WalkDir(gollyPatterns, func(path string, _ fs.DirEntry, err error) error {
		if gollyPatternName.MatchString(path) {
			paths = append(paths, path)
		}
		return err
	}))
	// Reading a file and running bgolly each take one core, so the files go side by side. The group waits for all.
	var compared atomic.Int64
	t.Run("files", func(t *testing.T) {
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				compareWithGolly(t, path)
				compared.Add(1)
			})
		}
	})
	const vonNeumannPatterns = 18
	if compared.Load() < 300 || compared.Load() != int64(len(paths)-vonNeumannPatterns) {
		t.Errorf("%d of %d patterns were compared", compared.Load(), len(paths))
	}
}

// compareWithGolly steps a pattern here and in Golly, and compares the cells. Golly must also step our copies of it.
func compareWithGolly(t *testing.T, path string) {
	in := func(name string) string { return filepath.Join(t.TempDir(), name) }
	ourMacrocell := in("ours.mc")
	convert := exec.Command("voxlife", "convert", "--json", "--marks", path, ourMacrocell)
	complaints := new(bytes.Buffer)
	convert.Stderr = complaints
	out, err := convert.Output()
	if err != nil && strings.Contains(complaints.String(), "von Neumann rules") {
		t.Skip("Golly has its rule built in, and no file for it")
	} else if err != nil {
		t.Fatal(complaints)
	}
	var opened summary
	must(0, json.Unmarshal(out, &opened))
	// bgolly gives the position of cells only in a macrocell file, which two of its algorithms cannot write.
	suffix := ".mc"
	algorithm := algorithmFor(opened.Rule, path)
	if algorithm == "QuickLife" || algorithm == "Larger than Life" {
		suffix = ".rle"
	}
	ours, theirs := in("stepped"+suffix), in("stepped"+suffix)
	got := summarize(t, "--marks -n 100 "+path+" -o "+ours)
	inGolly(t, path, got.Rule, got.Generation, "-o", theirs)
	if cellsIn(t, ours, got.Population) != cellsIn(t, theirs, got.Population) {
		t.Fatal("the cells differ from bgolly's after 100 generations")
	}

	var copies []string
	if !strings.HasPrefix(got.Rule, "R") && !strings.HasPrefix(got.Rule, "B0") {
		copies = append(copies, ourMacrocell)
	}
	if got.Population < mostForRLE && !isMacrocell(path) {
		copies = append(copies, in("ours.rle"))
		execute(t, "voxlife", "convert", "--marks", path, copies[len(copies)-1])
	}
	for _, file := range copies {
		if want := inGolly(t, file, got.Rule, got.Generation); want != fmt.Sprint(got.Population) {
			t.Fatalf("the population is %d, and bgolly makes it %s from our %s", got.Population, want, file)
		}
	}
}

// mostForRLE is the population past which a pattern is left as a macrocell.
const mostForRLE = 1e6

var (
	notCells = regexp.MustCompile(`(?m)^(#|\[M2\]|x =).*\n`)
	position = regexp.MustCompile(`Pos=\S+`)
)

// cellsIn returns the cells of a file in a form that is the same for the same cells. That of RLE has no position.
func cellsIn(t *testing.T, path string, population int64) string {
	read := func(path string) string { return string(must(os.ReadFile(path))) }
	cells := func(text string) string { return strings.ReplaceAll(notCells.ReplaceAllString(text, ""), "\n", "") }
	switch {
	case !isMacrocell(path):
		return cells(read(path))
	case population < mostForRLE:
		execute(t, "voxlife", "convert", "--marks", path, path+".rle")
		return position.FindString(read(path+".rle")) + cells(read(path+".rle"))
	}
	execute(t, "voxlife", "convert", "--marks", "--engine", "hashlife", path, path+".mc")
	return cells(read(path + ".mc"))
}

func TestANoteSaysWhichFilesGollyCannotOpen(t *testing.T) {
	needs(t, "bgolly")
	t.Chdir(t.TempDir())
	const largerThanLife = "R2,C0,M1,S5..9,B6..8,NM"
	refused := 0
	for _, rule := range []string{
		"W1", "W2", "B3/S23:K20*,20", "B03/S23", "B03/S238", "345/2/4",
		"B02/S3/C4 --size 20x20", "B2/S34H", "B2o/S2m34H", "B2-a/S12",
		"R2,C2,S5,7,B6-8", "R2,C2,S2-4,B3,N+", "R1,C2,S1-3,B2,NW2912029A1", "R2,C2,S,B6-8",
		largerThanLife, largerThanLife + ":T20,20", largerThanLife + ":K20*,20", largerThanLife + ":T20+1,20",
		largerThanLife + ":S20", largerThanLife + ":T0,20", "R2,C0,M0,S5..9,B0..8,NM",
		"LifeHistory", "LifeSuper", "B36/S23History", "Codd", "Banks-I", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
	} {
		for _, file := range []string{"p.rle", "p.mc"} {
			args := strings.Fields("convert glider " + file + " --marks --rule " + rule)
			out := must(exec.Command("voxlife", args...).CombinedOutput())
			warned := strings.Contains(string(out), "Golly 3.3 cannot open "+file)
			opens := slices.ContainsFunc(
				[]string{"QuickLife", "HashLife", "Generations", "Larger than Life", "RuleLoader"},
				func(algorithm string) bool {
					return exec.Command("bgolly", "-a", algorithm, "-s", gollyRules, "-m", "1", file).Run() == nil
				})
			if warned == opens {
				t.Errorf("%s in %s: whether bgolly opens it is %v, and we said %q", rule, file, opens, out)
			}
			if !opens {
				refused++
			}
			_ = os.Remove(file)
		}
	}
	if refused == 0 {
		t.Error("bgolly opened everything")
	}
}

// The shared checks have a table for each symmetry. These have many bound variables, whose order decides between them.
func TestRandomTablesAgreeWithGolly(t *testing.T) {
	needs(t, "bgolly")
	t.Chdir(t.TempDir())
	r := rand.New(rand.NewPCG(17, 1))
	for _, layout := range []struct {
		name, symmetries string
		cells            int
	}{
		{"vonNeumann", "rotate4 rotate4reflect reflect_horizontal permute", 5},
		{"Moore", "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute", 9},
		{"hexagonal", "rotate2 rotate3 rotate6 rotate6reflect permute", 7},
		{"oneDimensional", "none reflect permute", 3},
	} {
		for symmetry := range strings.FieldsSeq(layout.symmetries) {
			text := fmt.Sprintf("@RULE T\n@TABLE\nn_states:4\nneighborhood:%s\nsymmetries:%s\n", layout.name, symmetry)
			writeFile(t, "T.rule", text+rowsWithBoundVariables(r, layout.cells))
			voxlife(t, "run --rule T --soup 0.8 --soup-states 1-3 --soup-size 40x40 -n 0 -o p.rle")
			got := summarize(t, "p.rle -n 5 -o ours.rle")
			execute(t, "bgolly", "-a", "RuleLoader", "-s", "./", "-m", "5", "-o", "theirs.rle", "p.rle")
			ours := cellsIn(t, "ours.rle", got.Population)
			if ours != cellsIn(t, "theirs.rle", got.Population) || ours == cellsIn(t, "p.rle", got.Population) {
				t.Errorf("the cells differ from bgolly's, or never changed, under\n%s", must(os.ReadFile("T.rule")))
			}
		}
	}
}

func rowsWithBoundVariables(r *rand.Rand, cells int) string {
	text := "var b={3,1,2}\nvar a={2,3,1}\nvar Z={1,3}\n"
	for i := range cells {
		text += fmt.Sprintf("var any%d={0,1,2,3}\n", i)
	}
	for range 5 {
		fields := make([]string, cells)
		for i := range fields {
			fields[i] = fmt.Sprint("any", i)
		}
		bound := []string{"a", "b", "Z"}
		r.Shuffle(len(bound), func(i, j int) { bound[i], bound[j] = bound[j], bound[i] })
		used := []string{bound[0], bound[1], bound[1], fmt.Sprint(r.IntN(4))}
		for i, place := range r.Perm(cells)[:min(cells, len(used))] {
			fields[place] = used[i]
		}
		text += strings.Join(fields, ",") + "," + bound[0] + "\n"
	}
	return text
}
