// The pages that `kiln report` adds: textures, scenes, and all assets with their uses.
'use strict';

const mostListedNames = 8;

/** @type {Filter<Asset>} */
const useFilter = {
    key: 'use',
    label: 'Used by',
    valueOf: (it) => it.is_unused ? 'nothing' : it.users.length > 0 ? 'assets' : '',
    nameOf: (value) => value === 'nothing' ? 'No other asset' : 'Other assets',
};

/** @type {Filter<Asset>} */
const folderFilter = {
    key: 'folder',
    label: 'Folder',
    valueOf: (it) => it.name.slice(0, it.name.indexOf('/') + 1),
};

/** @type {Record<string, (a: Asset, b: Asset) => number>} */
const assetOrders = {'Largest first': (a, b) => b.bytes - a.bytes, 'By name': () => 0};

/**
 * @param {string[]} names
 * @param {(name: string) => Content} show
 */
function namesElement(names, show) {
    const lines = (/** @type {string[]} */ some) => some.map((it) => element('div', {}, show(it)));
    const rest = names.slice(mostListedNames);
    const more = element('details', {}, element('summary', {}, `${numberText(rest.length)} more`));
    const fill = () => lines(rest).forEach((line) => more.append(line));
    more.addEventListener('toggle', fill, {once: true});
    return element('div', {}, ...lines(names.slice(0, mostListedNames)), rest.length > 0 && more);
}

/** @param {Asset} asset */
function usersElement(asset) {
    return asset.is_unused ? element('span', {class: 'unused'}, 'No other asset') :
        namesElement(asset.users, pathElement);
}

/**
 * @param {Asset} asset
 * @param {[string, Content][]} facts
 */
function assetCard(asset, facts) {
    const {picture, width, height} = asset.facts;
    const look = asset.kind === 'texture' && Math.max(width, height) <= 64 ? 'pixels' : '';
    const image = picture ? element('img', {src: picture, alt: '', class: look}) : 'No picture';
    const isUsed = asset.is_unused || asset.users.length > 0;
    const toProblem = link(address('problems', {file: asset.file}), 'its file has a problem');
    const lines = [...(asset.is_stand_in ? [['A stand-in', toProblem]] : facts),
        ['Used by', isUsed && usersElement(asset)]].filter(([, value]) => value);
    return element('li', {},
        element('div', {class: `thumbnail ${asset.kind}`}, image),
        element('h3', {title: asset.file}, pathElement(asset.name)),
        element('dl', {}, ...lines.flatMap(([name, value]) =>
            [element('dt', {}, name), element('dd', {}, value)])));
}

/** @param {number} error */
function errorText(error) {
    if (error <= 0) {
        return error === 0 ? 'None' : 'Not measured';
    }
    return `${error.toFixed(1)} of 255 (${(20 * Math.log10(255 / error)).toFixed(0)} dB)`;
}

/** @param {Asset} asset */
function textureCard(asset) {
    const {width, height, mips, format, memory, error} = asset.facts;
    return assetCard(asset, [
        ['Size', `${width} × ${height}`],
        ['Format', `${format}, ${counted(mips, 'level')}`],
        ['Memory', sizeText(memory)],
        ['Loss', errorText(error)],
    ]);
}

/** @param {Asset} asset */
function sceneCard(asset) {
    const {triangles, joints, clips, textures} = asset.facts;
    const toTexture = (/** @type {string} */ name) =>
        link(address('textures', {search: name}), pathElement(name));
    return assetCard(asset, [
        ['Triangles', numberText(triangles)],
        ['Joints', joints > 0 && numberText(joints)],
        ['Packed', sizeText(asset.bytes)],
        ['Clips', clips.length > 0 && namesElement(clips, isolated)],
        ['Textures', textures.length > 0 && namesElement(textures, toTexture)],
    ]);
}

/**
 * @param {string} noun A kind, or "asset" for all.
 * @param {Pick<Listing<Asset>, 'filters' | 'orders' | 'show' | 'list' | 'frame'>} look
 * @param {URLSearchParams} choices
 */
function assetListing(noun, look, choices) {
    const assets = allAssets();
    if (!assets) {
        return [element('p', {class: 'empty'}, `To add the ${noun}s to this report, run `,
            element('code', {}, 'kiln report'), ' after the build.')];
    }
    const items = assets.filter((it) => noun === 'asset' || it.kind === noun);
    const unseen = noun !== 'asset' && items.filter((it) => !it.facts.picture).length;
    const searchedText = (/** @type {Asset} */ it) => `${it.name}\n${it.file}`;
    return [
        listingElement({page: `${noun}s`, noun, items, searchedText, ...look}, choices),
        note('What no other asset uses may still be asked for by the game\'s own code.'),
        unseen > mostListedNames && note(`${counted(Number(unseen), noun)} have no picture here. `,
            element('code', {}, 'kiln report \'props/**\''), ' makes those of a folder first.'),
    ];
}

/** @param {URLSearchParams} choices */
function texturesPage(choices) {
    /** @type {Filter<Asset>} */
    const formatFilter = {key: 'format', label: 'Format', valueOf: (it) => it.facts.format};
    return assetListing('texture', {
        filters: [folderFilter, formatFilter, useFilter],
        orders: {...assetOrders, 'Largest loss first': (a, b) => b.facts.error - a.facts.error},
        show: textureCard,
        list: element('ul', {class: 'cards'}),
    }, choices);
}

/** @param {URLSearchParams} choices */
function scenesPage(choices) {
    return assetListing('scene', {
        filters: [folderFilter, useFilter],
        orders: {
            ...assetOrders,
            'Most triangles first': (a, b) => b.facts.triangles - a.facts.triangles,
        },
        show: sceneCard,
        list: element('ul', {class: 'cards'}),
    }, choices);
}

/** @param {URLSearchParams} choices */
function assetsPage(choices) {
    /** @type {Column<Asset>[]} */
    const columns = [
        {heading: 'Name', cell: (it) => pathElement(it.name)},
        {heading: 'Kind', cell: (it) => it.kind},
        {heading: 'Made from', cell: (it) => pathElement(it.file)},
        {heading: 'Packed', cell: (it) => sizeText(it.bytes), look: 'number'},
        {heading: 'Converted in', cell: (it) => timeText(it.microseconds), look: 'number'},
        {heading: 'Used by', cell: usersElement},
    ];
    const list = element('tbody');
    return assetListing('asset', {
        filters: [folderFilter, {key: 'kind', label: 'Kind', valueOf: (it) => it.kind}, useFilter],
        orders: {...assetOrders, 'Slowest first': (a, b) => b.microseconds - a.microseconds},
        show: (it) => tableRow(columns, it),
        list,
        frame: tableAround(columns, list),
    }, choices);
}
