//! The probe as a WebAssembly module, for `check.mjs`.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn read_saves(into: *mut u8);
    fn print_line(text: *const u8, length: usize);
}

fn say(line: &str) {
    // SAFETY: the host reads only these bytes.
    unsafe { print_line(line.as_ptr(), line.len()) }
}

#[unsafe(no_mangle)]
extern "C" fn check(saves_length: usize) -> bool {
    std::panic::set_hook(Box::new(|panic| say(&panic.to_string())));
    let mut saves = vec![0; saves_length];
    // SAFETY: the host writes as many bytes as it announced.
    unsafe { read_saves(saves.as_mut_ptr()) };
    crate::check(&saves, say)
}
