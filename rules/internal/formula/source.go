package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
)

// A source is a formula's text, cut into tokens. Places in it count characters, not bytes.
type source struct {
	text   []rune
	tokens []lexer.Token
}

// A span is the tokens from first to last.
type span struct{ first, last int }

func (s span) join(other span) span { return span{min(s.first, other.first), max(s.last, other.last)} }

func parse(text string) (*source, ast.Node, error) {
	src := &source{text: []rune(text)}
	if len(src.text) > maxLength {
		return nil, nil, fmt.Errorf("the formula has %d characters, and the limit is %d", len(src.text), maxLength)
	}
	var err error
	src.tokens, err = lexer.Lex(file.NewSource(text))
	if err != nil {
		return nil, nil, src.syntaxError(err)
	}
	if src.tokens[0].Is(lexer.EOF) {
		return nil, nil, errors.New(`the formula is empty; write one such as "neighbors(1) == 3"`)
	}
	if err := cmp.Or(src.checkOperators(), src.checkBrackets()); err != nil {
		return nil, nil, err
	}
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, nil, src.syntaxError(err)
	}
	return src, tree.Node, nil
}

// errorAt returns an error that starts with the line and column of a place.
func (s *source) errorAt(place int, message string) error {
	lines := strings.Split(string(s.text[:min(place, len(s.text))]), "\n")
	column := len([]rune(lines[len(lines)-1])) + 1
	return fmt.Errorf("line %d, column %d of the formula: %s", len(lines), column, message)
}

// checkOperators refuses those that the parser would take for a power or a pipe, where most people mean bits.
func (s *source) checkOperators() error {
	for _, token := range s.tokens {
		if token.Is(lexer.Operator, "^", "|") {
			return s.errorAt(token.From, fmt.Sprintf("a formula has no %s; %s", token.Value, syntaxAdvice[token.Value]))
		}
	}
	return nil
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// depthChange is 1 for a token that opens a bracket, -1 for one that closes one, and otherwise 0.
func depthChange(token lexer.Token) int {
	switch {
	case !token.Is(lexer.Bracket):
		return 0
	case closers[token.Value] != "":
		return 1
	}
	return -1
}

// checkBrackets points at the bracket that has no partner, where the parser would point at the end of the text.
func (s *source) checkBrackets() error {
	var open []lexer.Token
	for _, token := range s.tokens {
		switch depthChange(token) {
		case 1:
			open = append(open, token)
			if len(open) > maxNesting {
				return s.errorAt(token.From, fmt.Sprintf("brackets nest too deep; the limit is %d", maxNesting))
			}
		case -1:
			if len(open) == 0 {
				return s.errorAt(token.From, fmt.Sprintf("this %s closes nothing", token.Value))
			}
			if wanted := closers[open[len(open)-1].Value]; token.Value != wanted {
				return s.errorAt(token.From, fmt.Sprintf("a %s is missing before this %s", wanted, token.Value))
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		return s.errorAt(last.From, fmt.Sprintf("this %s is never closed; add a %s", last.Value, closers[last.Value]))
	}
	return nil
}

// syntaxAdvice is for the tokens that other languages have, or have in other places.
var syntaxAdvice = map[string]string{
	"=":    "to compare, write ==; to name a value, write let n = ...;",
	"&":    "write and, or bitand(a, b)",
	"|":    "write or, or bitor(a, b)",
	"^":    "write a ** b for a power, or bitxor(a, b)",
	"xor":  "write a != b, or bitxor(a, b)",
	"mod":  "write a % b",
	"#":    "a comment starts with //",
	"then": "write if condition { ... } else { ... }",
	"elif": "write else if",
	"if":   "write condition ? a : b, or put the whole if in parentheses",
	"let":  "end the line before it with a semicolon",
}

// syntaxError rewords an error of the parser's, which names tokens by their types.
func (s *source) syntaxError(err error) error {
	var fault *file.Error
	if !errors.As(err, &fault) {
		return err
	}
	if len(s.tokens) == 0 || !strings.HasPrefix(fault.Message, "unexpected token") {
		return s.errorAt(fault.From, fault.Message)
	}
	at := s.tokenAt(fault.From)
	if strings.HasSuffix(fault.Message, string(lexer.EOF)) {
		at = len(s.tokens) - 1
	}
	token := s.tokens[at]
	message, place := fmt.Sprintf("%q cannot stand here", token.Value), token.From
	if token.Is(lexer.EOF) {
		message, place = "the formula ends too soon", s.tokens[at-1].To
	}
	return s.errorAt(place, message+"; "+cmp.Or(s.caseAdviceAt(at), s.adviceAt(at)))
}

// keywords are the words of the syntax. Unlike other words they have only one letter case, which leaves AND and Or
// free as names of states.
var keywords = []string{"and", "or", "not", "in", "if", "else", "let", "true", "false"}

// caseAdvice is for a word that is a keyword but for its letter case, and is otherwise "".
func caseAdvice(word string) string {
	lower := strings.ToLower(word)
	if lower == word || !slices.Contains(keywords, lower) {
		return ""
	}
	return fmt.Sprintf("write %s in lower case, as %s", word, lower)
}

// caseAdviceAt looks for such a word where it would make the parser stop at a token.
func (s *source) caseAdviceAt(at int) string {
	first := max(at-1, 0)
	if s.tokens[at].Is(lexer.Bracket, "{") { // a whole condition lies between this and its if
		first = 0
	}
	for _, token := range slices.Backward(s.tokens[first : at+1]) {
		if advice := caseAdvice(token.Value); advice != "" {
			return advice
		}
	}
	return ""
}

func (s *source) adviceAt(at int) string {
	before := s.tokens[max(at-1, 0)]
	switch advice := syntaxAdvice[s.tokens[at].Value]; {
	case before.Is(lexer.Bracket, "}"):
		return "every if needs an else, such as else { self }"
	case before.Is(lexer.Operator, "<", ">") && before.Value == s.tokens[at].Value:
		return "to shift, write bitshl(a, 1) or bitshr(a, 1)"
	case advice != "":
		return advice
	case before.Is(lexer.Operator):
		return fmt.Sprintf("a value must follow %q", before.Value)
	}
	return "something is missing before it: an operator, the : of a choice, the { of an if, or the ; that ends a let"
}

// tokenAt returns the index of the first token that starts at or after a place.
func (s *source) tokenAt(place int) int {
	index, _ := slices.BinarySearchFunc(s.tokens[:len(s.tokens)-1], place, func(token lexer.Token, place int) int {
		return token.From - place
	})
	return index
}

// balanced widens a span until each bracket in it has its partner.
func (s *source) balanced(tokens span) span {
	depth, lowest := 0, 0
	for _, token := range s.tokens[tokens.first : tokens.last+1] {
		depth += depthChange(token)
		lowest = min(lowest, depth)
	}
	for unclosed := depth - lowest; unclosed > 0; unclosed += depthChange(s.tokens[tokens.last]) {
		tokens.last++
	}
	for unopened := -lowest; unopened > 0; unopened -= depthChange(s.tokens[tokens.first]) {
		tokens.first--
	}
	return tokens
}

// longestQuote is the most characters of a part that are quoted.
const longestQuote = 60

// quote returns the text of a span on one line, with no comments, and shortened if it is long.
func (s *source) quote(tokens span) string {
	var quoted []rune
	for i := tokens.first; i <= tokens.last; i++ {
		token := s.tokens[i]
		if i > tokens.first && s.tokens[i-1].To < token.From {
			quoted = append(quoted, ' ')
		}
		quoted = append(quoted, s.text[token.From:token.To]...)
		if len(quoted) > longestQuote {
			return string(quoted[:longestQuote]) + "..."
		}
	}
	return string(quoted)
}
