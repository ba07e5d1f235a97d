//! Locks without poison. A worker that panics takes the frame with it, so poison carries no news.

use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn into_inner<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// The next task of a queue that the workers share.
pub fn claim<T: Iterator>(queue: &Mutex<T>) -> Option<T::Item> {
    lock(queue).next()
}

pub fn read<T>(shared: &RwLock<T>) -> RwLockReadGuard<'_, T> {
    shared.read().unwrap_or_else(PoisonError::into_inner)
}

pub fn write<T>(shared: &RwLock<T>) -> RwLockWriteGuard<'_, T> {
    shared.write().unwrap_or_else(PoisonError::into_inner)
}

pub fn unlock<T>(shared: &mut RwLock<T>) -> &mut T {
    shared.get_mut().unwrap_or_else(PoisonError::into_inner)
}
