//! The extractor by which a handler takes its request.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{FromRequest, Request};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;

use super::body::Received;
use super::job::{Job, Task};
use super::report::Report;
use super::sharing::Seat;
use super::{Service, negotiate};
use crate::api::Problem;
use crate::api::read::Input;
use crate::api::render::Format;
use crate::budget::Budget;

/// A request for the job `J` that has arrived whole. Reading it may take a while, so unlike axum's
/// `Json` this leaves that to the job's own thread.
pub struct Call<J> {
    pub(super) body: Received,
    /// The fields in the query string.
    options: Vec<(String, String)>,
    is_labelled_form_or_json: bool,
    /// The format of the answer.
    pub(super) format: Format,
    pub(super) arrived: Instant,
    pub(super) budget: Budget,
    pub(super) seat: Arc<Seat>,
    pub(super) report: Report,
    job: PhantomData<fn() -> J>,
}

impl<J: Job> FromRequest<Arc<Service>> for Call<J> {
    type Rejection = Problem;

    async fn from_request(request: Request, service: &Arc<Service>) -> Result<Self, Problem> {
        let (mut head, body) = request.into_parts();
        let seat = Seat::new(&service.cores, J::KIND);
        let budget = Budget::sharing(&service.engine.capacity, seat.clone());
        let body = Received::from(body, &head.headers, service, &budget).await?;

        let query = head.uri.query().unwrap_or_default().as_bytes();
        Ok(Self {
            body,
            options: form_urlencoded::parse(query).into_owned().collect(),
            is_labelled_form_or_json: is_labelled_form_or_json(&head.headers),
            format: negotiate::format(&head.headers, J::FORMATS),
            arrived: Instant::now(),
            budget,
            seat,
            report: head.extensions.remove().unwrap_or_default(),
            job: PhantomData,
        })
    }
}

impl<J: Job> Call<J> {
    pub(super) fn read(mut self, service: &Service) -> Result<Task<'_, J>, Problem> {
        let input = Input {
            text: &self.body.text(&self.budget)?,
            options: &self.options,
            is_labelled_form_or_json: self.is_labelled_form_or_json,
        };
        Task::read(&service.engine, &self.budget, self.arrived, |quota| {
            J::read(&input, quota)
        })
    }
}

fn is_labelled_form_or_json(headers: &HeaderMap) -> bool {
    const LABELS: [&[u8]; 2] = [b"application/x-www-form-urlencoded", b"application/json"];
    let Some(label) = headers.get(CONTENT_TYPE) else {
        return false;
    };
    LABELS.into_iter().any(|known| {
        let start = label.as_bytes().get(..known.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(known))
    })
}
