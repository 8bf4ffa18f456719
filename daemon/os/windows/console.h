/* console.h: UTF-8 on a console, whatever its code page. */
#ifndef OS_WINDOWS_CONSOLE_H
#define OS_WINDOWS_CONSOLE_H

/* From now until the process exits, what stdout and stderr write to a console is read as UTF-8. */
void console_take_output(void);

#endif
