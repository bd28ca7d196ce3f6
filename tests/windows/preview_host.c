/* preview_host SCREENSAVER: stands in for Windows's settings. It offers a window of 320x180 at
 * 100,100 until a key is pressed, and exits as the screensaver then does. */
#include <stdio.h>
#include <windows.h>

int wmain(int argc, wchar_t** argv) {
    const HWND window = CreateWindowW(L"Button", L"", WS_POPUP | WS_VISIBLE | WS_CLIPCHILDREN, 100,
                                      100, 320, 180, NULL, NULL, NULL, NULL);
    wchar_t line[64];
    swprintf(line, 64, L"screensaver /p %lu", (unsigned long)(UINT_PTR)window);
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (argc != 2 ||
        !CreateProcessW(argv[1], line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &child))
        return 100;
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0 && message.message != WM_KEYDOWN;)
        DispatchMessageW(&message);
    DestroyWindow(window);
    if (WaitForSingleObject(child.hProcess, 20000) != WAIT_OBJECT_0)
        TerminateProcess(child.hProcess, 101);
    DWORD status = 101;
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
