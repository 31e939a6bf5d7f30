// A long list with a search and filters. It shows a part at a time, so that its length costs
// nothing, and keeps its choices in the address, so that a link can make them.
'use strict';

/**
 * A filter offers the values that the items have.
 * @template T
 * @typedef {{key: string, label: string, valueOf: (item: T) => string,
 *            nameOf?: (value: string) => string}} Filter
 */

/**
 * @template T
 * @typedef {object} Listing
 * @property {string} page
 * @property {string} noun
 * @property {T[]} items
 * @property {(item: T) => string} searchedText
 * @property {Filter<T>[]} filters
 * @property {Record<string, (a: T, b: T) => number>} [orders] The first is the usual one.
 * @property {(item: T) => HTMLElement} show
 * @property {HTMLElement} list Gets what is shown.
 * @property {HTMLElement} [frame] Holds the list.
 */

const itemsAtATime = 60;
const mostOptions = 1000;

/** @param {string} text */
function searchable(text) {
    return text.normalize('NFC').toLowerCase();
}

/**
 * @template T
 * @param {Listing<T>} listing
 * @param {URLSearchParams} choices
 */
function chosenItems(listing, choices) {
    const words = searchable(choices.get('search') || '').split(/\s+/).filter(Boolean);
    let items = listing.items;
    for (const {key, valueOf} of listing.filters) {
        const wanted = choices.get(key);
        items = wanted ? items.filter((item) => valueOf(item) === wanted) : items;
    }
    if (words.length > 0) {
        items = items.filter((item) => {
            const text = searchable(listing.searchedText(item));
            return words.every((word) => text.includes(word));
        });
    }
    const orders = new Map(Object.entries(listing.orders || {}));
    const order = orders.get(choices.get('order') || '') || [...orders.values()][0];
    return order ? [...items].sort(order) : items;
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string[][]} options Each is a value and its name.
 * @param {URLSearchParams} choices
 */
function menu(key, label, options, choices) {
    const entries = options.map(([value, name]) => new Option(name, value));
    const select = element('select', {name: key}, ...entries);
    select.value = choices.get(key) || options[0][0];
    return element('label', {}, label, select);
}

/**
 * Nothing if all the items are alike. Of very many values, the search finds the rest.
 * @template T
 * @param {Filter<T>} filter
 * @param {T[]} items
 * @param {URLSearchParams} choices
 */
function filterMenu({key, label, valueOf, nameOf = String}, items, choices) {
    const values = new Set(items.map(valueOf));
    const chosen = choices.get(key) || '';
    if (values.size < 2 && !chosen) {
        return null;
    }
    const offered = [...new Set([chosen, ...values])].filter(Boolean).slice(0, mostOptions);
    const options = offered.map((value) => [value, nameOf(value)]);
    options.sort((a, b) => a[1].localeCompare(b[1]));
    return menu(key, label, [['', 'All'], ...options], choices);
}

/**
 * @template T
 * @param {Listing<T>} listing
 * @param {URLSearchParams} choices
 */
function listingForm(listing, choices) {
    const value = choices.get('search') || '';
    const search = element('input', {type: 'search', name: 'search', dir: 'auto', value});
    const orders = Object.keys(listing.orders || {}).map((name) => [name, name]);
    const form = element('form', {role: 'search'},
        element('label', {class: 'search'}, 'Search', search),
        ...listing.filters.map((filter) => filterMenu(filter, listing.items, choices)),
        orders.length > 0 && menu('order', 'Order', orders, choices));
    form.addEventListener('submit', (event) => event.preventDefault());
    return form;
}

/**
 * @template T
 * @param {Listing<T>} listing
 * @param {URLSearchParams} choices
 */
function listingElement(listing, choices) {
    const {list, noun} = listing;
    const form = listingForm(listing, choices);
    const status = element('p', {role: 'status', class: 'note'});
    const more = element('button', {type: 'button', class: 'more'}, 'Show more');
    let chosen = chosenItems(listing, choices);

    const showMore = () => {
        const first = list.children.length;
        const shown = chosen.slice(first, first + itemsAtATime).map(listing.show);
        list.append(...shown);
        more.hidden = list.children.length === chosen.length;
        status.textContent = more.hidden ? counted(chosen.length, noun) :
            `The first ${numberText(list.children.length)} of ${counted(chosen.length, noun)}`;
        return shown[0];
    };
    more.addEventListener('click', () => {
        const first = showMore();
        first.tabIndex = -1;
        first.focus();
    });
    form.addEventListener('input', () => {
        const filled = [...new FormData(form)].filter(([, value]) => value !== '');
        const now = Object.fromEntries(filled.map(([key, value]) => [key, String(value)]));
        history.replaceState(null, '', address(listing.page, now));
        chosen = chosenItems(listing, new URLSearchParams(now));
        list.replaceChildren();
        showMore();
    });
    showMore();
    return element('div', {}, form, status, listing.frame || list, more);
}
