//! The state of the app: the session, and the pages that lie over its table.

use std::any::Any;

use super::pages::page::{Navigation, Outcome, Page};
use super::session::Session;

pub struct Model {
    pub session: Session,
    /// The top one last.
    pages: Vec<Box<dyn Page>>,
}

impl Model {
    pub fn new(session: Session) -> Self {
        Self { session, pages: Vec::new() }
    }

    pub fn top_page(&self) -> Option<&dyn Page> {
        self.pages.last().map(|page| &**page)
    }

    /// The top page, if it is of this type.
    pub fn page<P: Page>(&self) -> Option<&P> {
        (self.top_page()? as &dyn Any).downcast_ref()
    }

    /// Acts on the session, and goes where that leads or says why it cannot.
    pub fn go(&mut self, act: impl FnOnce(&mut Session) -> Outcome) {
        let outcome = act(&mut self.session);
        self.follow(outcome);
    }

    /// The same, for what stays on the screen where it is.
    pub fn attempt(&mut self, act: impl FnOnce(&mut Session) -> Result<(), String>) {
        self.go(|session| act(session).map(|()| Navigation::Stay));
    }

    /// The same, on the top page if it is of this type.
    pub fn go_from<P: Page>(&mut self, act: impl FnOnce(&mut P, &mut Session) -> Outcome) {
        let page = self.pages.last_mut().and_then(|it| (&mut **it as &mut dyn Any).downcast_mut());
        let outcome = page.map(|page| act(page, &mut self.session));
        outcome.into_iter().for_each(|outcome| self.follow(outcome));
    }

    /// Changes the top page, if it is of this type.
    pub fn change<P: Page>(&mut self, change: impl FnOnce(&mut P, &mut Session)) {
        self.go_from(|page, session| {
            change(page, session);
            Ok(Navigation::Stay)
        });
    }

    fn follow(&mut self, outcome: Outcome) {
        match outcome {
            Err(cause) => self.session.notices.answer(cause),
            Ok(Navigation::Stay) => {}
            Ok(navigation) => {
                self.navigate(navigation);
                (self.session.catalogue, self.session.history) = (None, None);
                self.session.drop_odds();
                self.pages.last().into_iter().for_each(|page| page.fetch(&mut self.session));
            }
        }
    }

    fn navigate(&mut self, navigation: Navigation) {
        match navigation {
            Navigation::Stay => {}
            Navigation::Open(page) => self.pages.push(page),
            Navigation::Back(next) => {
                self.pages.pop();
                self.navigate(*next);
            }
            Navigation::Close(next) => {
                self.pages.clear();
                self.navigate(*next);
            }
        }
    }
}
