// The part of gettext's interface that GLib calls. Every message stays in English.
#pragma once

#define LC_MESSAGES 1729
// Lets GCC check a format that has passed through.
#define LIBINTL_RETURNS(argument) __attribute__((format_arg(argument)))

#ifdef __cplusplus
extern "C" {
#endif

LIBINTL_RETURNS(1) char* gettext(const char* text);
LIBINTL_RETURNS(2) char* dgettext(const char* domain, const char* text);
LIBINTL_RETURNS(2) char* dcgettext(const char* domain, const char* text, int category);
LIBINTL_RETURNS(2) char* ngettext(const char* one, const char* many, unsigned long count);
LIBINTL_RETURNS(3)
char* dngettext(const char* domain, const char* one, const char* many, unsigned long count);
char* textdomain(const char* domain);
char* bindtextdomain(const char* domain, const char* folder);
char* bind_textdomain_codeset(const char* domain, const char* codeset);

#ifdef __cplusplus
}
#endif
