package main

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// maxMethods is the most that a type of the window's may have, with those that it gets from what it embeds.
const maxMethods = 30

func TestNoTypeOfTheWindowHasTooManyMethods(t *testing.T) {
	counted := 0
	for _, top := range []string{"autosave", "panels", "viewer", "workbench"} {
		top = filepath.Join(root, "cmd/voxlife/internal", top)
		must(0, filepath.WalkDir(top, func(dir string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			types := readTypes(dir)
			for name := range types {
				counted++
				if n := len(types.methodsOf(name)); n > maxMethods {
					t.Errorf("%s.%s has %d methods", filepath.Base(dir), name, n)
				}
			}
			return nil
		}))
	}
	if counted == 0 {
		t.Error("no type was found")
	}
}

func TestPromotedMethodsAreCounted(t *testing.T) {
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "p.go"), []byte(`package p
		import "sync"
		type closer interface{ Close() }
		type box[T any] struct{ closer }
		func (b *box[T]) Open() {}
		type safe struct { *box[int]; sync.Mutex; named sync.WaitGroup }
		func (safe) Open() {}
		func (safe) own() {}`), 0o600))
	got := slices.Sorted(maps.Keys(readTypes(dir).methodsOf("safe")))
	if want := []string{"Close", "Lock", "Open", "TryLock", "Unlock", "own"}; !slices.Equal(got, want) {
		t.Errorf("the methods are %v, want %v", got, want)
	}
}

// packageTypes is the types of one package, by name. They are read from syntax alone, which needs no C compiler
// and covers the files of every platform.
type packageTypes map[string]*declaredType

type declaredType struct {
	methods  []string
	embedded []typeName
}

// A typeName has the folder of the type's package, or "" for the package at hand.
type typeName struct{ dir, name string }

func (types packageTypes) named(name string) *declaredType {
	if types[name] == nil {
		types[name] = new(declaredType)
	}
	return types[name]
}

func (types packageTypes) methodsOf(name string) map[string]bool {
	methods := map[string]bool{}
	declared := types[name]
	if declared == nil { // a predeclared type
		return methods
	}
	for _, method := range declared.methods {
		methods[method] = true
	}
	for _, inner := range declared.embedded {
		if inner.dir == "" {
			maps.Copy(methods, types.methodsOf(inner.name))
			continue
		}
		for method := range readTypes(inner.dir).methodsOf(inner.name) {
			if token.IsExported(method) {
				methods[method] = true
			}
		}
	}
	return methods
}

func readTypes(dir string) packageTypes {
	types := packageTypes{}
	for _, name := range must(filepath.Glob(filepath.Join(dir, "*.go"))) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file := must(parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution))
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv != nil {
					receiver := types.named(nameOf(file, node.Recv.List[0].Type).name)
					receiver.methods = append(receiver.methods, node.Name.Name)
				}
			case *ast.TypeSpec:
				types.named(node.Name.Name).addMembers(file, node.Type)
			}
			return true
		})
	}
	return types
}

func (d *declaredType) addMembers(file *ast.File, definition ast.Expr) {
	var members []*ast.Field
	isInterface := false
	switch definition := definition.(type) {
	case *ast.StructType:
		members = definition.Fields.List
	case *ast.InterfaceType:
		members = definition.Methods.List
		isInterface = true
	}
	for _, member := range members {
		if len(member.Names) == 0 {
			d.embedded = append(d.embedded, nameOf(file, member.Type))
		} else if isInterface {
			d.methods = append(d.methods, member.Names[0].Name)
		}
	}
}

// nameOf sees through pointers and type arguments.
func nameOf(file *ast.File, expression ast.Expr) typeName {
	switch e := expression.(type) {
	case *ast.Ident:
		return typeName{name: e.Name}
	case *ast.StarExpr:
		return nameOf(file, e.X)
	case *ast.IndexExpr:
		return nameOf(file, e.X)
	case *ast.IndexListExpr:
		return nameOf(file, e.X)
	case *ast.SelectorExpr:
		return typeName{dir: importedDir(file, nameOf(file, e.X).name), name: e.Sel.Name}
	}
	return typeName{}
}

func importedDir(file *ast.File, packageName string) string {
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		isRenamed := spec.Name != nil && spec.Name.Name == packageName
		if !isRenamed && path.Base(strings.TrimSuffix(imported, "/v2")) != packageName {
			continue
		}
		if inside, ours := strings.CutPrefix(imported, module); ours {
			return filepath.Join(root, inside)
		}
		return must(build.Import(imported, root, build.FindOnly)).Dir
	}
	panic("no import is called " + packageName)
}
