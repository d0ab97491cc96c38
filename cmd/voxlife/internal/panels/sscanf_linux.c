//go:build cgo && !nopanels && amd64

// cimgui-go's archive was built against a newer C library than Debian 12's, and asks for this name.
#include <stdarg.h>

int vsscanf(const char *, const char *, va_list);

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int matched = vsscanf(text, format, arguments);
	va_end(arguments);
	return matched;
}
