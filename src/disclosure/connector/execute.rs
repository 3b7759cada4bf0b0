//! Sends an action's request, follows its redirects, and reads the response.

use serde_json::Value;

use super::credentials::{self, Credential};
use super::echoes::redact;
use super::request::{self, HttpRequest};
use super::{Connector, Route};
use crate::disclosure::effect::{Effect, Host};
use crate::disclosure::outcome::{Answer, Media, Outcome};
use crate::disclosure::resource::Resource;
use crate::disclosure::text::line;
use crate::disclosure::value::string;

const MAX_REDIRECTS: usize = 5;
const NOT_FOLLOWED: &str = "redirected to another origin, and not followed";
const WOULD_LEAK: &str = "it redirected to another origin with a credential in the URL";

impl Connector {
    pub(in crate::disclosure) async fn execute(
        &self,
        host: &Host,
        resource: &Resource,
        route: &Route,
        input: &Value,
    ) -> Answer {
        let base_url = self.base_url.as_ref().or(route.base_url.as_ref());
        let base_url = base_url.filter(|url| request::is_base_url(url));
        let base_url =
            base_url.ok_or("the connector names no absolute server, and needs a baseUrl")?;
        let (connector, timeout_ms) = (resource.name.clone(), resource.call_timeout_ms());
        // The callback's error may quote the very secret that it failed to fetch.
        let auth = host.ask(Effect::Credentials { connector, timeout_ms }).await;
        let credentials =
            credentials::read(&auth.map_err(|_| "its credentials could not be obtained")?)?;
        let request = request::build(base_url, route, input, &credentials)?;
        match self.follow(host, resource, request, &credentials).await {
            Ok(outcome) => Ok(Outcome { text: redact(outcome.text, &credentials), ..outcome }),
            Err(problem) => Err(redact(problem, &credentials)),
        }
    }

    async fn follow(
        &self,
        host: &Host,
        resource: &Resource,
        mut request: HttpRequest,
        credentials: &[Credential],
    ) -> Answer {
        for _ in 0..=MAX_REDIRECTS {
            let (connector, timeout_ms) = (resource.name.clone(), resource.call_timeout_ms());
            let secrets = credentials::secrets(credentials).cloned().collect();
            let response = host
                .ask(Effect::Http { connector, request: request.clone(), secrets, timeout_ms })
                .await?;
            let status = response["status"].as_u64().unwrap_or_default() as u16;
            let redirect = &response["redirect"];
            let (Some(url), 301..=303 | 307 | 308) = (redirect["url"].as_str(), status) else {
                return Ok(outcome(status, &response));
            };
            let fetches_result = match status {
                303 => request.method != "HEAD",
                _ => status < 303 && request.method == "POST",
            };
            if fetches_result {
                (request.method, request.body) = ("GET".to_owned(), None);
                request.headers.retain(|(name, _)| name != "Content-Type");
            }
            if redirect["isSameOrigin"] != true {
                if !self.trusts(string(&redirect["origin"])) {
                    let text = format!("HTTP {status}: {NOT_FOLLOWED}: {url}");
                    return Ok(Outcome { http_status: Some(status), ..Outcome::error(text) });
                }
                request.headers.retain(|(name, _)| name == "Content-Type");
                // Servers that redirect often keep the query, and with it an API key.
                if redact(url.to_owned(), credentials) != url {
                    return Err(WOULD_LEAK.to_owned());
                }
            }
            request.url = url.to_owned();
        }
        Err(format!("it redirected more than {MAX_REDIRECTS} times"))
    }

    fn trusts(&self, origin: &str) -> bool {
        self.redirect_origins.iter().any(|allowed| allowed.trim_end_matches('/') == origin)
    }
}

fn outcome(status: u16, response: &Value) -> Outcome {
    let media_type =
        line(string(&response["contentType"]).split(';').next().unwrap_or_default(), 100);
    let mut outcome = Outcome::text(match (status, string(&response["text"])) {
        (0, _) => "The API redirected, and a browser does not reveal where to.".to_owned(),
        _ if response["withheld"] == true => {
            format!("HTTP {status}\n[Withheld: the {media_type} holds a credential]")
        }
        (_, "") => format!("HTTP {status}"),
        (_, text) => format!("HTTP {status}\n{text}"),
    });
    if let Some(data) = response["data"].as_str() {
        outcome.text += &format!("\n[Attached: {media_type}]");
        outcome.media.push(Media { media_type, data: data.to_owned() });
    }
    Outcome {
        is_error: !(200..300).contains(&status) && status != 304,
        http_status: Some(status),
        ..outcome
    }
}
