//! A Job Object: a program and all its descendants, measured and ended as one.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{io, ptr};

use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_VM_READ,
};

/// This job holds boardfuzz itself. It therefore also holds a new program until that has its own.
static OWN_JOB: LazyLock<Option<Job>> = LazyLock::new(|| {
    // SAFETY: neither takes a pointer. Programs inherit the mode, so a crash opens no dialog.
    let own_process = unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        GetCurrentProcess()
    };
    Job::empty()
        .ok()
        .filter(|job| job.assign(own_process).is_ok())
});

/// Wine's jobs count no processor time. That shows when the time of boardfuzz's own job stays zero.
pub(crate) fn has_only_the_wall_clock() -> bool {
    static COUNTS_TIME: LazyLock<bool> = LazyLock::new(|| {
        let started = Instant::now();
        let mut readings = std::iter::from_fn(|| Some(OWN_JOB.as_ref()?.cpu()))
            .take_while(|_| started.elapsed() < Duration::from_millis(150));
        readings.any(|cpu| !cpu.is_zero())
    });
    !*COUNTS_TIME
}

pub(super) fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

pub(super) struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
#[derive(Default)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

impl Job {
    pub fn new() -> io::Result<Self> {
        LazyLock::force(&OWN_JOB);
        Self::empty()
    }

    fn empty() -> io::Result<Self> {
        // SAFETY: null stands for the usual rights and for no name.
        let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        succeeded(i32::from(!handle.is_null()))?;
        // SAFETY: the handle is new, and nothing else owns it.
        let job = Self(unsafe { OwnedHandle::from_raw_handle(handle) });
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (place, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: `place` is a live value of the class and the size that are given.
        succeeded(unsafe {
            SetInformationJobObject(handle, JobObjectExtendedLimitInformation, place, size)
        })?;
        Ok(job)
    }

    pub fn assign(&self, process: RawHandle) -> io::Result<()> {
        // SAFETY: the system checks both handles.
        succeeded(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    /// A failure is ignored, since it only means that nothing is left to kill.
    pub fn kill_all(&self) {
        // SAFETY: the handle is live.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// `T` is the plain data that goes with `class`. It stays zero where the system does not tell.
    fn query<T: Default>(&self, class: i32) -> T {
        let mut answer = T::default();
        let (place, size) = ((&raw mut answer).cast(), size_of::<T>() as u32);
        // SAFETY: no more than `size` bytes are written, and any bytes are valid for these types.
        unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), class, place, size, ptr::null_mut())
        };
        answer
    }

    pub fn cpu(&self) -> Duration {
        let account: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation);
        Duration::from_nanos(100 * (account.TotalUserTime + account.TotalKernelTime) as u64)
    }

    pub fn processes(&self) -> Vec<u32> {
        let list: ProcessList = self.query(JobObjectBasicProcessIdList);
        list.ids
            .iter()
            .take(list.listed as usize)
            .map(|&id| id as u32)
            .collect()
    }

    /// The job's own figure counts memory that was never touched, which a judge does not.
    pub fn resident_memory(&self) -> u64 {
        let of_process = |id: u32| {
            // SAFETY: it takes no pointer.
            let handle =
                unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, 0, id) };
            // SAFETY: the handle is new, and nothing else owns it.
            let process =
                (!handle.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(handle) })?;
            Some(memory_of(process.as_raw_handle()).WorkingSetSize as u64)
        };
        self.processes().into_iter().filter_map(of_process).sum()
    }
}

/// The counters are all zero where the system does not tell.
pub(super) fn memory_of(process: RawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: `counters` is live, and of the size that is given.
    unsafe { K32GetProcessMemoryInfo(process, &raw mut counters, size_of_val(&counters) as u32) };
    counters
}
