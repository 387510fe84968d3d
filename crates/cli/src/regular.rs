//! Tells a regular file from a pipe, a terminal or a device.

use std::fs::File;

#[cfg(not(windows))]
pub fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|about| about.is_file())
}

/// Windows documents `GetFileInformationByHandle`, which `metadata` calls, as not for pipes.
#[cfg(windows)]
pub fn is_regular(file: &File) -> bool {
    winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk())
}

/// The regular file that a standard stream was redirected to, if any.
#[cfg(not(windows))]
pub fn file_behind(stream: impl std::os::fd::AsFd) -> Option<File> {
    stream.as_fd().try_clone_to_owned().ok().map(File::from).filter(is_regular)
}

/// The regular file that a standard stream was redirected to, if any.
#[cfg(windows)]
pub fn file_behind(stream: impl std::os::windows::io::AsHandle) -> Option<File> {
    stream.as_handle().try_clone_to_owned().ok().map(File::from).filter(is_regular)
}
