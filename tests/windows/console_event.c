/* console_event EVENT COMMAND_LINE: runs the command, sends it the event once a line is read, and
 * exits as it does. 0 is Ctrl-C and 2 a closed console, which Wine's own console never reports. So
 * the event is delivered as Windows delivers it: by a new thread at CtrlRoutine. */
#include <stdio.h>
#include <windows.h>

int wmain(int argc, wchar_t** argv) {
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (argc != 3 ||
        !CreateProcessW(NULL, argv[2], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
        return 100;
    getchar();
    void* const routine = (void*)GetProcAddress(GetModuleHandleW(L"kernelbase"), "CtrlRoutine");
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the routine takes a number. */
    void* const event = (void*)(INT_PTR)_wtoi(argv[1]);
    CreateRemoteThread(child.hProcess, NULL, 0, (LPTHREAD_START_ROUTINE)routine, event, 0, NULL);
    /* Windows waits no longer for a program whose console was closed. */
    if (WaitForSingleObject(child.hProcess, 5000) != WAIT_OBJECT_0)
        TerminateProcess(child.hProcess, 101);
    DWORD status = 101;
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
