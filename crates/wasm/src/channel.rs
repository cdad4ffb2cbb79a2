//! The buffer that requests come in and replies go out by. The other end is `js/src/channel.ts`.

use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::failure::Fallible;

thread_local! {
    pub(crate) static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// The text of a JSON value.
pub(crate) struct Json(pub(crate) String);

pub(crate) fn json(value: impl Serialize) -> Fallible<Json> {
    Ok(Json(serde_json::to_string(&value)?))
}

pub(crate) fn texts(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// Sets the buffer's length, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Leaves bytes in the buffer, and gives their length.
pub(crate) fn reply(bytes: Vec<u8>) -> usize {
    let length = bytes.len();
    BUFFER.set(bytes);
    length
}

/// Answers the request at the start of the buffer. Any file follows it there.
pub(crate) fn serve<R: DeserializeOwned>(
    request_length: usize,
    answer: impl FnOnce(R, &[u8]) -> Fallible<Json>,
) -> usize {
    let bytes = BUFFER.take();
    let (request, file) = bytes.split_at(request_length);
    // The reader of records has the parser of text already, and one of bytes would be a second.
    let request = serde_json::from_str(&String::from_utf8_lossy(request));
    let text = match request.map_err(Into::into).and_then(|request| answer(request, file)) {
        Ok(Json(value)) => format!("{{\"Ok\":{value}}}"),
        Err(why) => serde_json::to_string(&Err::<(), _>(why)).expect("it has no map"),
    };
    reply(text.into_bytes())
}
