//! A model server on loopback. It speaks Anthropic's Messages API and OpenAI's chat completions, refuses what
//! they are documented to refuse, answers from a script, and remembers what it was asked.
//!
//! ```no_run
//! # use bib_testkit::{Scratch, fake_model::{FakeModel, Reply}};
//! # let mut vault = Scratch::new("bib", &[]);
//! let model = FakeModel::answering(|_| Reply::json(serde_json::json!({"edits": []}))).serving(&mut vault);
//! model.queue(Reply::status(529));
//! vault.bib(&["mirror", "sync"]);
//! assert_eq!(model.requests().len(), 2);
//! ```

mod reply;
mod rules;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

pub use self::reply::Reply;
use crate::Scratch;

/// The only key that the server accepts. It also serves requests with none, as local servers do.
pub const KEY: &str = "dummy-key-of-the-fake-model";

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    /// By name in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: String,
    /// Null if the body is not JSON.
    pub json: Value,
    pub arrived: Instant,
}

impl Request {
    pub fn system(&self) -> &str {
        let system =
            if self.is_openai() { &self.json["messages"][0]["content"] } else { &self.json["system"] };
        system.as_str().unwrap_or_default()
    }

    /// The last message.
    pub fn prompt(&self) -> &str {
        let last = self.json["messages"].as_array().and_then(|messages| messages.last());
        last.and_then(|message| message["content"].as_str()).unwrap_or_default()
    }

    pub fn schema(&self) -> &Value {
        match self.is_openai() {
            true => &self.json["response_format"]["json_schema"]["schema"],
            false => &self.json["output_config"]["format"]["schema"],
        }
    }

    fn is_openai(&self) -> bool {
        self.path == "/v1/chat/completions"
    }
}

struct State {
    script: Box<dyn Fn(&Request) -> Reply + Send + Sync>,
    queue: Mutex<Vec<Reply>>,
    requests: Mutex<Vec<Request>>,
}

/// Stops when dropped.
pub struct FakeModel {
    server: Arc<tiny_http::Server>,
    state: Arc<State>,
}

impl FakeModel {
    /// Answers from its queue alone, and with a 400 once that is empty.
    pub fn start() -> Self {
        Self::answering(|_| Reply::error(400, "The fake model has no reply left"))
    }

    /// Answers from its queue and, when that is empty, with `script`, which may run on several threads at once.
    pub fn answering(script: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let server = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        let state =
            Arc::new(State { script: Box::new(script), queue: Mutex::default(), requests: Mutex::default() });
        let (listener, shared) = (Arc::clone(&server), Arc::clone(&state));
        thread::spawn(move || {
            for incoming in listener.incoming_requests() {
                let state = Arc::clone(&shared);
                thread::spawn(move || state.serve(incoming));
            }
        });
        Self { server, state }
    }

    /// Makes `scratch` use this server as Anthropic's, with the default model.
    #[must_use]
    pub fn serving(self, scratch: &mut Scratch) -> Self {
        scratch.set_env("BIB_PROVIDER", "anthropic");
        scratch.set_env("BIB_BASE_URL", self.url());
        scratch.set_env("BIB_API_KEY", KEY);
        self
    }

    /// Makes `scratch` use this server through OpenAI's API, with a model that has a built-in price.
    #[must_use]
    pub fn serving_openai(self, scratch: &mut Scratch) -> Self {
        let served = self.serving(scratch);
        scratch.set_env("BIB_PROVIDER", "openai");
        scratch.set_env("BIB_MODEL", "claude-haiku-5-5");
        served
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub fn queue(&self, reply: Reply) -> &Self {
        self.state.queue.lock().unwrap().push(reply);
        self
    }

    /// Every request to the API so far, refused ones too.
    pub fn requests(&self) -> Vec<Request> {
        self.state.requests.lock().unwrap().clone()
    }

    /// Returns once `count` requests have arrived.
    #[track_caller]
    pub fn wait_for(&self, count: usize) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while self.state.requests.lock().unwrap().len() < count {
            assert!(Instant::now() < deadline, "fewer than {count} requests arrived");
            thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Drop for FakeModel {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl State {
    fn serve(&self, mut incoming: tiny_http::Request) {
        let mut body = String::new();
        if incoming.as_reader().read_to_string(&mut body).is_err() {
            return;
        }
        let headers = incoming.headers().iter();
        let request = Request {
            path: incoming.url().to_owned(),
            headers: headers.map(|it| (it.field.to_string().to_lowercase(), it.value.to_string())).collect(),
            json: serde_json::from_str(&body).unwrap_or_default(),
            body,
            arrived: Instant::now(),
        };
        let reply = match request.path.strip_prefix("/fake/") {
            Some(order) => self.obey(order, &request.json),
            None => {
                let reply = rules::refusal(&request).or_else(|| rules::models(&request));
                let reply = reply.or_else(|| self.queued(&request));
                self.requests.lock().unwrap().push(request.clone());
                reply.unwrap_or_else(|| (self.script)(&request))
            }
        };
        // The client may have left, as many tests make it.
        let _ = reply.send(&request, incoming.into_writer());
    }

    fn queued(&self, request: &Request) -> Option<Reply> {
        let mut queue = self.queue.lock().unwrap();
        let at = queue.iter().position(|reply| request.body.contains(&reply.when))?;
        Some(if queue[at].always { queue[at].clone() } else { queue.remove(at) })
    }

    /// The routes by which a test in another process scripts the server.
    fn obey(&self, order: &str, body: &Value) -> Reply {
        match order {
            "queue" => match Reply::script(body) {
                Ok(replies) => self.queue.lock().unwrap().extend(replies),
                Err(cause) => return Reply::error(400, &cause),
            },
            "reset" => {
                self.queue.lock().unwrap().clear();
                self.requests.lock().unwrap().clear();
            }
            "requests" => {}
            _ => return Reply::status(404),
        }
        let requests = self.requests.lock().unwrap();
        let shown =
            requests.iter().map(|it| json!({"path": it.path, "system": it.system(), "prompt": it.prompt()}));
        Reply::raw(200, shown.collect::<Value>().to_string())
    }
}
