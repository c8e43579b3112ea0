//! What the fake model can answer.

use std::{io::Write, thread, time::Duration};

use serde_json::{Value, json};

use super::Request;

#[derive(Clone, Debug)]
pub struct Reply {
    kind: Kind,
    delay: Duration,
    usage: Option<(u64, u64)>,
    headers: Vec<(String, String)>,
    pub(super) when: String,
    pub(super) always: bool,
}

#[derive(Clone, Debug)]
enum Kind {
    Text { text: String, stop_reason: String },
    Raw { status: u16, body: String },
    Trickle,
    Broken,
}

impl Reply {
    fn of(kind: Kind) -> Self {
        Self {
            kind,
            delay: Duration::ZERO,
            usage: None,
            headers: Vec::new(),
            when: String::new(),
            always: false,
        }
    }

    pub fn json(value: Value) -> Self {
        Self::text(&value.to_string())
    }

    pub fn text(text: &str) -> Self {
        Self::stopped(text, "end_turn")
    }

    /// `stop_reason` is Anthropic's word, and is translated for OpenAI's API.
    pub fn stopped(text: &str, stop_reason: &str) -> Self {
        Self::of(Kind::Text { text: text.to_owned(), stop_reason: stop_reason.to_owned() })
    }

    pub fn prose() -> Self {
        Self::text("Certainly! Here is what I would change.")
    }

    pub fn cut_off() -> Self {
        Self::stopped(r#"{"should_propose": true, "edits": [{"old_str": "#, "max_tokens")
    }

    pub fn refusal() -> Self {
        Self::stopped("", "refusal")
    }

    /// An error that, if it is worth retrying, asks for no wait.
    pub fn status(status: u16) -> Self {
        Self::error(status, "Scripted failure").header("retry-after", "0")
    }

    pub fn error(status: u16, message: &str) -> Self {
        let kind = match status {
            401 => "authentication_error",
            402 => "billing_error",
            403 => "permission_error",
            404 => "not_found_error",
            429 => "rate_limit_error",
            529 => "overloaded_error",
            500.. => "api_error",
            _ => "invalid_request_error",
        };
        Self::raw(status, json!({"type": "error", "error": {"type": kind, "message": message}}).to_string())
    }

    /// Any body at all.
    pub fn raw(status: u16, body: impl Into<String>) -> Self {
        Self::of(Kind::Raw { status, body: body.into() })
    }

    pub fn silence() -> Self {
        Self::prose().after(Duration::from_secs(600))
    }

    /// A body that arrives a byte at a time and never ends.
    pub fn trickle() -> Self {
        Self::of(Kind::Trickle)
    }

    /// A body that breaks off.
    pub fn broken() -> Self {
        Self::of(Kind::Broken)
    }

    #[must_use]
    pub fn after(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// The tokens to report. Otherwise, one for every three bytes of the request and of the reply.
    #[must_use]
    pub fn usage(self, input: u64, output: u64) -> Self {
        Self { usage: Some((input, output)), ..self }
    }

    #[must_use]
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.retain(|(other, _)| other != name);
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Reads a list of replies as the `fake-model` binary documents it.
    pub fn script(list: &Value) -> Result<Vec<Self>, String> {
        let list = list.as_array().ok_or("A script is a JSON list of replies")?;
        list.iter().map(|entry| Self::scripted(entry).ok_or(format!("Not a reply: {entry}"))).collect()
    }

    fn scripted(entry: &Value) -> Option<Self> {
        let mut reply = match (entry["fault"].as_str(), entry["status"].as_u64(), entry["text"].as_str()) {
            (Some("cut_off"), ..) => Self::cut_off(),
            (Some("refusal"), ..) => Self::refusal(),
            (Some("prose"), ..) => Self::prose(),
            (Some("silence"), ..) => Self::silence(),
            (_, Some(status), _) => Self::status(status.try_into().ok()?),
            (_, _, Some(text)) => Self::text(text),
            _ => Self::json(entry.get("json")?.clone()),
        };
        reply.delay += Duration::from_millis(entry["delay_ms"].as_u64().unwrap_or(0));
        reply.usage = entry["usage"][0].as_u64().zip(entry["usage"][1].as_u64());
        reply.when = entry["when"].as_str().unwrap_or_default().to_owned();
        reply.always = entry["always"] == true;
        Some(reply)
    }

    /// Writes the HTTP by hand, since some of these replies must be malformed.
    pub(super) fn send(&self, request: &Request, mut stream: impl Write) -> std::io::Result<()> {
        thread::sleep(self.delay);
        let endless = "HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n1\r\n{\r\n";
        let (status, body) = match &self.kind {
            Kind::Raw { status, body } => (*status, body.clone()),
            Kind::Text { text, stop_reason } => {
                (200, self.completion(request, text, stop_reason).to_string())
            }
            Kind::Broken => return write!(stream, "{endless}no chunk\r\n").and_then(|()| stream.flush()),
            Kind::Trickle => {
                stream.write_all(endless.as_bytes())?;
                loop {
                    stream.write_all(b"1\r\n \r\n").and_then(|()| stream.flush())?;
                    thread::sleep(Duration::from_millis(100));
                }
            }
        };
        let headers: String =
            self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let fixed = "content-type: application/json\r\nrequest-id: req_fake\r\nconnection: close";
        let length = body.len();
        let whole =
            format!("HTTP/1.1 {status} Fake\r\n{fixed}\r\n{headers}content-length: {length}\r\n\r\n{body}");
        stream.write_all(whole.as_bytes()).and_then(|()| stream.flush())
    }

    fn completion(&self, request: &Request, text: &str, stop_reason: &str) -> Value {
        let most = request.json["max_tokens"].as_u64().unwrap_or(u64::MAX);
        let (input, output) =
            self.usage.unwrap_or((request.body.len() as u64 / 3, most.min(text.len() as u64 / 3)));
        let model = &request.json["model"];
        if request.is_openai() {
            let finish_reason = match stop_reason {
                "end_turn" => "stop",
                "max_tokens" | "model_context_window_exceeded" => "length",
                "refusal" => "content_filter",
                other => other,
            };
            return json!({
                "id": "chatcmpl-fake", "object": "chat.completion", "model": model,
                "choices": [{"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}],
                "usage": {"prompt_tokens": input, "completion_tokens": output, "total_tokens": input + output},
            });
        }
        let mut content = vec![json!({"type": "text", "text": text})];
        if model != "claude-haiku-4-5" && request.json["thinking"]["type"] != "disabled" {
            content.insert(0, json!({"type": "thinking", "thinking": "Let me see.", "signature": "fake"}));
        }
        let details = (stop_reason == "refusal")
            .then(|| json!({"category": "other", "explanation": "Scripted refusal"}));
        json!({
            "id": "msg_fake", "type": "message", "role": "assistant", "model": model, "content": content,
            "stop_reason": stop_reason, "stop_sequence": null, "stop_details": details,
            "usage": {"input_tokens": input, "output_tokens": output, "cache_read_input_tokens": null},
        })
    }
}
