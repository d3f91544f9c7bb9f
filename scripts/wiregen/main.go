// Command wiregen prints the TypeScript side of the wire types.
package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"reflect"
	"strings"

	"aponta/internal/agent/agents"
)

func main() {
	var files []*ast.File
	for _, name := range os.Args[1:] {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		files = append(files, file)
	}
	fmt.Println("// Generated from the Go types by `make generate`. Do not edit.")
	for _, file := range files {
		for _, decl := range declarations(file, token.TYPE) {
			printType(decl, constants(file))
		}
		printLimits(file)
	}
	printAgentNames()
}

func printAgentNames() {
	fmt.Println("\n/** What people call each agent. */")
	fmt.Println("export const agentNames: Record<string, string> = {")
	for _, known := range agents.All {
		fmt.Printf("  %q: %q,\n", known.Name, known.DisplayName)
	}
	fmt.Println("};")
}

func declarations(file *ast.File, kind token.Token) (found []*ast.GenDecl) {
	for _, decl := range file.Decls {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == kind {
			found = append(found, general)
		}
	}
	return found
}

// constants returns the values of a file's typed constants, by type.
func constants(file *ast.File) map[string][]string {
	values := map[string][]string{}
	for _, decl := range declarations(file, token.CONST) {
		for _, spec := range decl.Specs {
			constant := spec.(*ast.ValueSpec)
			if name, typed := constant.Type.(*ast.Ident); typed {
				values[name.Name] = append(values[name.Name], constant.Values[0].(*ast.BasicLit).Value)
			}
		}
	}
	return values
}

// printLimits prints the constants whose names start with Max.
func printLimits(file *ast.File) {
	for _, decl := range declarations(file, token.CONST) {
		for _, spec := range decl.Specs {
			constant := spec.(*ast.ValueSpec)
			if name := constant.Names[0].Name; strings.HasPrefix(name, "Max") {
				fmt.Printf("\n%sexport const %s = %s;\n", comment("", cmp.Or(constant.Doc, decl.Doc)), name, constant.Values[0].(*ast.BasicLit).Value)
			}
		}
	}
}

func printType(decl *ast.GenDecl, values map[string][]string) {
	spec := decl.Specs[0].(*ast.TypeSpec)
	// The one generic type is Call, which typeOf spells out wherever it is used.
	if spec.TypeParams != nil {
		return
	}
	fmt.Printf("\n%s", comment("", decl.Doc))
	record, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		fmt.Printf("export type %s = %s;\n", spec.Name, strings.Join(values[spec.Name.Name], " | "))
		return
	}
	var embedded []string
	var extends, body string
	for _, field := range record.Fields.List {
		if field.Names == nil {
			embedded = append(embedded, typeOf(field.Type))
			extends = " extends " + strings.Join(embedded, ", ")
		} else {
			body += member(field)
		}
	}
	fmt.Printf("export interface %s%s {\n%s}\n", spec.Name, extends, body)
}

func member(field *ast.Field) string {
	name, option, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
	if name == "-" {
		return ""
	}
	if option != "" {
		name += "?"
	}
	return fmt.Sprintf("%s  %s: %s;\n", comment("  ", field.Doc), name, typeOf(field.Type))
}

func comment(indent string, doc *ast.CommentGroup) string {
	if doc == nil {
		return ""
	}
	return indent + "/** " + strings.Join(strings.Fields(doc.Text()), " ") + " */\n"
}

var builtins = map[string]string{
	"bool": "boolean", "int": "number", "int64": "number", "float64": "number", "Time": "string", "byte[]": "string",
	"RawMessage": "unknown",
}

func typeOf(expr ast.Expr) string {
	var name string
	switch expr := expr.(type) {
	case *ast.Ident:
		name = expr.Name
	case *ast.SelectorExpr:
		name = expr.Sel.Name
	case *ast.StarExpr:
		name = typeOf(expr.X)
	case *ast.ArrayType:
		name = typeOf(expr.Elt) + "[]"
	case *ast.IndexListExpr:
		name = "{ body: " + typeOf(expr.Indices[0]) + "; result: " + typeOf(expr.Indices[1]) + " }"
	case *ast.MapType:
		name = "Record<string, " + typeOf(expr.Value) + ">"
	default:
		log.Fatalf("no TypeScript form for %T", expr)
	}
	if builtin, ok := builtins[name]; ok {
		return builtin
	}
	return name
}
