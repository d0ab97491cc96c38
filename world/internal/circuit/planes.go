package circuit

// ToBinary rewrites the [Planes] of a tile, each of body words, as the binary digits of its states.
func ToBinary(words []uint64, body int) {
	if len(words) == body {
		return
	}
	for i := range body {
		var carry uint64 // 1 in every cell that is not dead
		for at := i; at < len(words); at += body {
			carry |= words[at]
		}
		at := i
		for ; at+body < len(words); at += body {
			age := words[at+body]
			words[at], carry = age^carry, age&carry
		}
		words[at] = carry
	}
}

// FromBinary undoes [ToBinary].
func FromBinary(words []uint64, body int) {
	if len(words) == body {
		return
	}
	for i := range body {
		var fading uint64
		for at := i + body; at < len(words); at += body {
			fading |= words[at]
		}
		digit := words[i]
		borrow := digit | fading
		words[i] &^= fading
		for at := i + body; at < len(words); at += body {
			words[at], borrow, digit = digit^borrow, borrow&^digit, words[at]
		}
	}
}
